package dev.pintail.engine.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainNumber;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A shortcut gives None, or just what the long way does. */
class VectorFunctionsTest {
    private static final int TEXTS = 6000;

    private static List<String> texts(String characters) {
        Random random = new Random(Long.getLong("seed", 1));
        List<String> parts = new ArrayList<>(List.of("0", "1", "00", "25", "000", "123", "99999", "9007199254740993"));
        characters.chars().mapToObj(Character::toString).forEach(parts::add);
        return Stream.generate(() -> Stream.generate(() -> parts.get(random.nextInt(parts.size())))
                        .limit(random.nextInt(7))
                        .collect(Collectors.joining()))
                .limit(TEXTS)
                .toList();
    }

    private static List<List<Object>> answers(List<String> texts, Function<Column, List<Expr>> questions) {
        Definition text = Definition.itemsOf("text", Exprs.texts(texts));
        Block block = new Block();
        List<Column> columns = new ArrayList<>(List.of(text.column()));
        questions.apply(text.column()).forEach(question -> columns.add(block.define("answer", question)));
        Table table = Table.single("test")
                .unnest(List.of(text), Column.root("index", Type.INTEGER))
                .compute(block);
        try (Database database = new Database();
                Session session = database.session(new TaskMonitor())) {
            return session.rows(
                    DuckDbSql.select(table.query(columns), scan -> Optional.empty()),
                    columns.stream().map(Column::type).toList());
        }
    }

    static Stream<Arguments> forms() {
        return Stream.of(
                Arguments.of(new PlainNumber('.', 18, 0, false), Type.INTEGER, "[0-9]{1,18}"),
                Arguments.of(new PlainNumber('.', 18, 18, false), Type.FLOAT, "[0-9]{1,18}(\\.[0-9]{1,18})?"),
                Arguments.of(new PlainNumber('.', 5, 2, true), Type.decimal(0, 3), "[0-9]{1,5}(\\.[0-9]{1,2})?"),
                Arguments.of(
                        new PlainNumber('.', 16, 2, true),
                        Type.decimal(0, 2),
                        "([0-9]{1,16}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})(\\.[0-9]{1,2})?"),
                Arguments.of(
                        new PlainNumber(',', 7, 3, true),
                        Type.decimal(0, 3),
                        "([0-9]{1,7}|[1-9][0-9]{0,2}\\.[0-9]{3})(,[0-9]{1,3})?"));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void readsANumberAsTheEngineDoes(PlainNumber form, Type type, String pattern) {
        List<List<Object>> rows = answers(texts("--..,,,+ e/:"), text -> {
            Expr plain = Op.REPLACE.of(Op.REPLACE.of(text, form.mark() == '.' ? "," : ".", ""), ",", ".");
            Expr exact = Exprs.cast(Exprs.when(Op.REGEX_FULL_MATCH.of(text, "-?" + pattern), plain), type);
            return form.shortcut(text, exact).children();
        });

        assertThat(rows.stream().filter(row -> row.get(1) != null))
                .hasSizeGreaterThan(TEXTS / 20)
                .allSatisfy(row -> assertThat(row.get(1)).as("%s", row).isEqualTo(row.get(2)));
        assertThat(rows.stream()
                        .filter(row ->
                                row.get(2) != null && row.get(0).toString().length() < 15))
                .allSatisfy(row -> assertThat(row.get(1)).as("%s", row).isNotNull());
    }

    @Test
    void stripsAndChangesCaseAsJavaDoesWhereAsciiIsAllThatCounts() {
        List<List<Object>> rows = answers(
                texts("  \t\n\u001c\u001f\u000e\b@AZ[`az{é\u00a0"),
                text -> Stream.of(Op.ASCII_STRIP, Op.ASCII_LOWER, Op.ASCII_UPPER)
                        .map(op -> op.of(Op.NULL_IF.of(text, "1")))
                        .toList());

        assertThat(rows).allSatisfy(row -> {
            String text = row.get(0).toString();
            boolean ascii = !text.equals("1") && text.matches("\\p{ASCII}*");
            boolean edges = !text.equals("1") && text.strip().matches("(?s)|\\p{ASCII}(.*\\p{ASCII})?");
            assertThat(row)
                    .containsExactly(
                            text,
                            edges ? text.strip() : null,
                            ascii ? text.toLowerCase(Locale.ROOT) : null,
                            ascii ? text.toUpperCase(Locale.ROOT) : null);
        });
    }

    @Test
    void findsJustTheFormulas() {
        List<List<Object>> rows = answers(
                texts("=+-@(|!.,é k}\t\r\n1"),
                text -> List.of(Op.MAY_BE_FORMULA.of(Exprs.none(Type.TEXT), text, "plain")));

        assertThat(rows)
                .allSatisfy(row -> assertThat(row.get(1))
                        .as("%s", row)
                        .isEqualTo(
                                row.get(0).toString().matches("(?s)([\\t\\r\\n]\\s*)?(=.*|(?=.*[ék])[+@-].*[(|!].*)")));
    }
}
