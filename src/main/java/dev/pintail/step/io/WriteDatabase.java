package dev.pintail.step.io;

import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable.Mode;
import dev.pintail.plan.Probe;
import dev.pintail.plan.ReplaceScope;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

public final class WriteDatabase {
    private static final Option<String> TABLE = Option.of(
            "table", "Table", IoOptionTypes.DATABASE_TABLE, "As name or schema.name. It is made if it is not there.");
    private static final Option<String> MODE = Option.of(
                    "mode",
                    "If the table is there",
                    ChoiceType.of(Mode.values()),
                    "create fails. replace puts the rows in place of its own. append adds them. upsert updates the rows that have their keys, and adds the others.")
            .orElse("create")
            .shownFirst();
    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "Keys", OptionType.COLUMNS, "For upsert: the columns that tell which row is meant.")
            .onlyWith(MODE, "upsert")
            .shownFirst();
    private static final Option<List<Field>> WHERE = Option.optional(
                    "replace_where",
                    "Replace only by",
                    OptionType.COLUMNS,
                    "For replace: only the table's rows whose values in these columns occur in the input are replaced.")
            .onlyWith(MODE, "replace");
    private static final Option<Boolean> ALLOW_EMPTY = Option.flag(
                    "allow_empty", "May empty the table", "For replace: lets an input with no rows empty the table.")
            .onlyWith(MODE, "replace");
    private static final Option<Boolean> RECREATE = Option.flag(
                    "recreate",
                    "Drop the table",
                    "For replace: drops the table, with its keys, indexes and grants, and makes it again for the input's columns.")
            .onlyWith(MODE, "replace");

    public static final StepType TYPE = StepType.named(
                    "writedb", "Write to a database", StepCategory.IN_AND_OUT, "mdi2d-database-import-outline")
            .help("""
                    Writes the rows to a table over JDBC, and passes its input on. All of a run's writes to one database
                    are one transaction, which is committed only when the whole run has succeeded.""")
            .caption("Write the table {table}")
            .aliases("postgresql", "sqlite", "duckdb", "mysql", "jdbc", "todb", "upsert", "output")
            .traits(StepTrait.WRITES_DATABASE)
            .options(
                    DatabaseOptions.CONNECTION,
                    DatabaseOptions.URL,
                    DatabaseOptions.USER,
                    DatabaseOptions.PASSWORD,
                    DatabaseOptions.DRIVER,
                    TABLE,
                    MODE,
                    KEYS,
                    WHERE,
                    ALLOW_EMPTY,
                    RECREATE,
                    OnlyNew.NEW_ROWS_ONLY)
            .example("""
                    {"url": "jdbc:sqlite:shop.db", "table": "spend", "mode": "upsert", "keys": ["Campaign"]}""", """
                    Campaign, Clicks
                    "Brand", 7
                    """, """
                    Campaign, Clicks
                    "Brand", 7
                    """)
            .lower(WriteDatabase::lower);

    private WriteDatabase() {}

    private static Table lower(LoweringContext step) {
        DatabaseLink link = DatabaseOptions.link(step);
        Mode mode = step.options().get(MODE, Mode.class);
        List<Field> keys = mode == Mode.UPSERT ? step.get(KEYS) : List.of();
        if (mode == Mode.UPSERT && keys.isEmpty()) {
            throw step.refuse(KEYS, "An upsert needs at least one key.", null);
        }
        Table rows = keys.isEmpty() ? step.input() : withOneRowPerKey(step, keys);
        String name = step.get(TABLE);
        List<String> keyNames = keys.stream().map(Field::name).toList();
        Output.DatabaseTable target = new Output.DatabaseTable(
                link, name, mode, keyNames, replacement(step, mode), index -> place(step.input(), index, step.probe()));
        step.write(new Output(rows, target, link.file().orElse(step.planning().folder()), "the table " + name));
        return step.input();
    }

    private static ReplaceScope replacement(LoweringContext step, Mode mode) {
        Optional<List<Field>> where = step.find(WHERE);
        if (mode != Mode.REPLACE && (where.isPresent() || step.get(RECREATE))) {
            throw step.refuse(where.isPresent() ? WHERE : RECREATE, "It needs 'mode' to be replace.", null);
        } else if (where.filter(List::isEmpty).isPresent()) {
            throw step.refuse(WHERE, "It names no column.", "To replace all rows, leave it out.");
        } else if (where.isPresent() && step.get(RECREATE)) {
            throw step.refuse(RECREATE, "It would drop the rows that 'replace_where' keeps.", "Unset one of them.");
        }
        return new ReplaceScope(
                where.orElse(List.of()).stream().map(Field::name).distinct().toList(),
                step.get(RECREATE),
                step.get(ALLOW_EMPTY));
    }

    /** The file and line of a row that the database has refused. They are looked up only then, so a run does not carry them. */
    private static Optional<String> place(Table rows, long index, Probe probe) {
        RowOrigin origin = rows.origin();
        if (origin.files().isEmpty()) {
            return Optional.empty();
        }
        AggregateCall number = AggregateCall.rank(rows.order());
        Block block = new Block();
        Column file = block.define("file", origin.file());
        Column record = block.define("row", origin.record());
        Table row = rows.window(List.of(), List.of(number))
                .filter(Op.SAME.of(number.column(), index + 1))
                .compute(block);
        return ColumnFiles.place(probe.facts(row, List.of(file, record)), origin.files());
    }

    /** Of two rows with one key, a database would keep either; and a row without its key would be added on every run. */
    private static Table withOneRowPerKey(LoweringContext step, List<Field> keys) {
        List<Column> columns = keys.stream().map(Field::column).toList();
        AggregateCall count = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        Expr key = Exprs.concat(columns.stream()
                .flatMap(column -> Stream.of(", ", Exprs.shown(column)))
                .skip(1)
                .toArray());
        Block block = new Block();
        block.fail(
                Exprs.or(columns.stream().map(Exprs::isNull).toList()),
                Exprs.concat("The key ", key, " is not complete"));
        block.fail(Op.LESS.of(1, count.column()), Exprs.concat("The key ", key, " stands in several rows"));
        Column reason = block.define("failure", block.takeFailure());
        return step.failures().stop(step.input().window(columns, List.of(count)).compute(block), reason);
    }
}
