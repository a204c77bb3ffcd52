package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.format.csv.LineTable;
import dev.pintail.format.json.JsonLayout;
import dev.pintail.format.json.JsonLayout.Shape;
import dev.pintail.format.json.JsonLineSplitter;
import dev.pintail.plan.Field;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A large file of JSON lines, planned from its first records. One pass on all threads both checks and reads it. */
final class JsonLinesTable {
    private JsonLinesTable() {}

    static FileTables.Part read(LoweringContext step, FileContent content, SourceFile source, JsonLayout start) {
        List<JsonLineSplitter.Key> keys = new ArrayList<>();
        start.keys()
                .forEach((name, shapes) -> keys.add(new JsonLineSplitter.Key(
                        name, harmless(shapes), JsonColumns.type(shapes).is(Type.Kind.TEXT))));
        LineTable lines = step.probe()
                .remember(
                        List.of("lines", source.key()),
                        LineTable.class,
                        () -> new LineTable(content, keys.size(), new JsonLineSplitter(keys)));
        List<String> names = JsonColumns.names(List.copyOf(start.keys().keySet()));
        List<Field> cells = names.stream()
                .map(name -> new Field(name, Column.root(name, Type.TEXT)))
                .toList();
        RowBuilder row = step.row(
                Table.scan(step.id(), new Source.Delimited(lines, List.of(source), List.of()), cells, List.of(source)));
        int column = 0;
        for (Set<Shape> shapes : start.keys().values()) {
            Field cell = cells.get(column++);
            row.set(cell.name(), typed(cell.column(), JsonColumns.type(shapes)));
        }
        Supplier<Optional<Receipt>> check =
                () -> lines.rows().stream().mapToObj(start::receipt).findFirst();
        return new FileTables.Part(row.finish(), new FileRead(source, true, check), List.of(), List.of());
    }

    /** The shapes that would not change the type of a column that has these. */
    private static Set<Shape> harmless(Set<Shape> shapes) {
        Set<Shape> harmless = EnumSet.noneOf(Shape.class);
        for (Shape shape : Shape.values()) {
            Set<Shape> more = EnumSet.of(shape);
            more.addAll(shapes);
            if (JsonColumns.type(more).equals(JsonColumns.type(shapes))) {
                harmless.add(shape);
            }
        }
        return harmless;
    }

    private static Expr typed(Column text, Type type) {
        return switch (type.kind()) {
            case NONE -> Exprs.NONE;
            case JSON -> Op.PARSE_JSON.of(text);
            case BOOLEAN -> Op.EQUAL.of(text, "true");
            default -> Exprs.cast(text, type);
        };
    }
}
