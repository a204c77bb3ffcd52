package dev.pintail.step;

import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Rel;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of a step's failing rows: the three {@code errors} modes and the {@code rejects} port, for all steps. */
public final class FailureHandling {
    private static final String REJECTED = "went to the rejects";

    private final LoweringContext step;
    private final boolean rejectsWired;
    private final List<RowCheck> checks = new ArrayList<>();
    private @Nullable Table rejects;
    private boolean inPlan = true;

    /** What a failing row does if the run goes on and nothing takes the rejects. */
    public enum Otherwise {
        /** It stays; the step has put None in its cell. */
        NONE_IN_CELL("failed and got None"),
        /** It stays in this table; the step sends it to its rest port. */
        GOES_TO_REST("failed and went to the rest"),
        DROPPED("failed and dropped out");

        private final String fate;

        Otherwise(String fate) {
            this.fate = fate;
        }
    }

    FailureHandling(LoweringContext step, boolean rejectsWired) {
        this.step = step;
        this.rejectsWired = rejectsWired;
    }

    /** Records the checks, but leaves them out of the plan. */
    static FailureHandling outsidePlan(LoweringContext step) {
        FailureHandling failures = new FailureHandling(step, false);
        failures.inPlan = false;
        return failures;
    }

    /**
     * Handles the rows whose {@code failure} is not None. A step does this once.
     *
     * @param table its rows still carry the input's columns, though it may not show them
     */
    public Table check(Table table, Column failure, Otherwise otherwise) {
        return handle(table, failure, otherwise, failed -> asRejects(failed, failure));
    }

    /**
     * The same for groups: their rejects are the rows of {@code members} that share their keys.
     *
     * @param keys the members' columns
     * @param groupKeys the groups' columns for them
     */
    Table checkGroups(Table groups, Column failure, Table members, List<Column> keys, List<Column> groupKeys) {
        if (hidesFailedRows()) {
            // A group's reason names its keys, and needs no place.
            return check(groups.withOrigin(RowOrigin.UNKNOWN), failure, Otherwise.NONE_IN_CELL)
                    .withOrigin(groups.origin());
        }
        return handle(groups, failure, Otherwise.NONE_IN_CELL, failed -> {
            Block ours = new Block();
            Block theirs = new Block();
            List<Rel.Join.Key> pairs = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                Column key = MixedKeys.comparable(ours, keys.get(i));
                pairs.add(new Rel.Join.Key(key, MixedKeys.comparable(theirs, groupKeys.get(i)), true));
            }
            JoinBuilder pairing = new JoinBuilder(members.compute(ours), failed.compute(theirs));
            Column reason = pairing.take(failure);
            return asRejects(pairing.lookup(pairs).filter(Exprs.notNull(reason)), reason);
        });
    }

    private Table asRejects(Table failed, Column reason) {
        return explained(failed.withSchema(step.input().schema()), reason);
    }

    private Table handle(Table table, Column failure, Otherwise otherwise, UnaryOperator<Table> asRejects) {
        String mode = step.get(StepType.ERRORS);
        if (!inPlan || isStrict()) {
            return add(halting(table, failure, Rel.Check.Action.STOP), "failed", Severity.FAILED, true);
        }
        step.find(StepType.MAX_FAILED).ifPresent(limit -> limit.enforce(table, failure, this));
        String fate = rejectsWired ? REJECTED : otherwise.fate;
        Table counted =
                count(table, failure, fate, !rejectsWired && mode.equals("raise") ? Severity.WARNING : Severity.NOTE);
        if (rejectsWired) {
            if (rejects != null) {
                throw new IllegalStateException("a step may check its rows only once");
            }
            rejects = asRejects.apply(counted.filter(Exprs.notNull(failure)));
        }
        return rejectsWired || otherwise == Otherwise.DROPPED ? counted.filter(Exprs.isNull(failure)) : counted;
    }

    /** Whether a row that fails stops the run. */
    public boolean isStrict() {
        return !rejectsWired && step.get(StepType.ERRORS).equals("strict");
    }

    /** Whether nothing ever sees the cells of a row that fails, as in a script that it stops. */
    boolean hidesFailedRows() {
        return inPlan && step.probe().isForExport() && isStrict();
    }

    /** A run looks for a failing row's place afterwards. A script must have it in the reason. */
    Table halting(Table table, Column reason, Rel.Check.Action action) {
        if (!step.probe().isForExport()
                || Exprs.isNone(table.origin().file())
                || (!inPlan && action == Rel.Check.Action.STOP)) {
            return table.check(reason, action);
        }
        Block block = new Block();
        Column located = block.define(reason.hint(), table.origin().located(reason));
        return table.compute(block).check(located, action);
    }

    /** Whether the check counts rows that have failed, and not something else. */
    public static boolean countsFailures(RowCheck check) {
        return check.fate().equals(REJECTED)
                || Stream.of(Otherwise.values()).anyMatch(otherwise -> otherwise.fate.equals(check.fate()));
    }

    /** Stops the run at a row whose {@code reason} is not None, whatever the step's mode. */
    public Table stop(Table table, Column reason) {
        return add(halting(table, reason, Rel.Check.Action.STOP), "failed", Severity.FAILED, false);
    }

    /** The same at a row for which the condition is true. */
    public Table stopIf(Table table, Expr condition, Object reason) {
        Block block = new Block();
        Column failure = block.define("failure", Exprs.when(condition, reason));
        return stop(table.compute(block), failure);
    }

    /** Counts the rows whose {@code reason} is not None, for the run's summary. */
    public Table count(Table table, Column reason, String fate, Severity severity) {
        return add(table.check(reason, Rel.Check.Action.COUNT), fate, severity, false);
    }

    private Table add(Table checked, String fate, Severity severity, boolean followsErrors) {
        checks.add(new RowCheck(checked, fate, severity, followsErrors));
        return inPlan ? checked : checked.withRel(checked.rel().inputs().get(0));
    }

    void adopt(RowCheck check) {
        checks.add(check);
    }

    public List<RowCheck> checks() {
        return List.copyOf(checks);
    }

    Optional<Table> rejects() {
        return Optional.ofNullable(rejects);
    }

    /** The rows with reason, file and line added, under other names if they have such columns already. */
    public static Table explained(Table rows, Expr reason) {
        Block block = new Block();
        Column why = block.define("reason", reason);
        Column file = block.define("file", rows.origin().file());
        if (rows.origin().files().isEmpty()) {
            Column none = block.define("line", Exprs.none(Type.INTEGER));
            return rows.compute(block).put(explanation(rows, why, file, none));
        }
        Column record = block.define("row", rows.origin().record());
        Column lineFile = Column.root("file", Type.TEXT);
        Column lineRecord = Column.root("row", Type.INTEGER);
        Column line = Column.root("lines_before", Type.INTEGER);
        List<Field> lineFields =
                List.of(new Field("file", lineFile), new Field("row", lineRecord), new Field("line", line));
        JoinBuilder pairing = new JoinBuilder(
                rows.compute(block), Table.scan(rows.step(), lines(rows.origin().files()), lineFields, List.of()));
        Block counting = new Block();
        Column own = counting.define("line", Op.ADD.of(record, pairing.take(line)));
        List<Rel.Join.Key> keys =
                List.of(new Rel.Join.Key(file, lineFile, false), new Rel.Join.Key(record, lineRecord, false));
        return pairing.asOf(keys).compute(counting).put(explanation(rows, why, file, own));
    }

    private static List<Field> explanation(Table rows, Column reason, Column file, Column line) {
        return Stream.of(new Field("reason", reason), new Field("file", file), new Field("line", line))
                .map(field -> new Field(Wording.unused(field.name(), rows.schema()::has), field.column()))
                .toList();
    }

    /** A row's index is not its line, because of blank lines and quoted line breaks. This tells where the gap changes. */
    private static Source lines(List<SourceFile> files) {
        Map<String, SourceFile> byName = new LinkedHashMap<>();
        files.forEach(file -> byName.putIfAbsent(file.shown(), file));
        String key = "lines " + byName.values().stream().map(SourceFile::key).toList();
        return new Source.Supplied(
                key,
                "line numbers; leave out the rejects' column 'line' and the metadata's sourceOffset",
                receiver -> byName.forEach((name, file) -> {
                    long[] record = {0};
                    long[] gap = {-1};
                    file.lines().forEach(line -> {
                        if (record[0] == 0 || line - record[0] != gap[0]) {
                            gap[0] = line - record[0];
                            receiver.accept(new Object[] {name, record[0], gap[0]});
                        }
                        record[0]++;
                        return true;
                    });
                }));
    }
}
