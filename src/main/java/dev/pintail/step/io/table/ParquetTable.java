package dev.pintail.step.io.table;

import dev.pintail.connector.file.FileContent;
import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Parquet file as a table. Its columns keep their types, as far as Pintail has them. */
final class ParquetTable {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

    private ParquetTable() {}

    static FileTables.Part read(LoweringContext step, FileContent content, boolean wideAsFloats) {
        Path place = content.isPacked()
                ? step.probe()
                        .remember(List.of("unpacked", content, content.file().stamp()), Path.class, () -> {
                            Path copy = step.probe().temporaryFile();
                            content.unpackTo(copy);
                            return copy;
                        })
                : content.file().path();

        List<Field> facts = Stream.of("name", "engine name", "type")
                .map(name -> new Field(name, Column.root(name, Type.TEXT)))
                .toList();
        Field count = new Field("rows", Column.root("rows", Type.INTEGER));
        Field wide = new Field("wide", Column.root("wide", Type.TEXT));
        Source columns =
                new Source.ParquetColumns(FileTables.source(content, "columns", "", List.of(), receiver -> {}), place);
        List<Field> asked =
                Stream.concat(facts.stream(), Stream.of(count, wide)).toList();
        List<List<@Nullable Object>> found = step.probe()
                .rows(Table.scan(step.id(), columns, asked, List.of()).query());
        if (!wideAsFloats && found.get(0).get(facts.size() + 1) instanceof String name) {
            String option = ReadOptions.WIDE_AS_FLOATS.name();
            throw Diagnostic.failed(Wording.quote(content.shown()) + " has " + Wording.quote(name)
                            + " as a decimal of more than " + Type.MOST_DIGITS
                            + " digits, which can be read only as a float of about 15.")
                    .withHint("Have the file written with fewer digits or with text there, or set "
                            + Wording.quote(option) + ".")
                    .withFix(new Fix("Read them as floats", option, true))
                    .inOption(option)
                    .error();
        }
        long rows = found.get(0).get(facts.size()) instanceof Long known ? known : 0;
        SourceFile source = FileTables.source(content, "parquet", "", List.of(), receiver -> {
            long number = 1;
            while (number <= rows && receiver.test(number)) {
                number++;
            }
        });
        List<Source.Parquet.Stored> stored = found.stream()
                .map(row -> new Source.Parquet.Stored(
                        String.valueOf(row.get(1)), String.valueOf(row.get(2)), type(String.valueOf(row.get(2)))))
                .toList();
        Set<String> names = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            String name = Wording.unused(String.valueOf(found.get(i).get(0)), wanted -> !names.add(wanted));
            fields.add(new Field(name, Column.root(name, stored.get(i).type())));
        }
        Table table =
                Table.scan(step.id(), new Source.Parquet(source, place, stored, wideAsFloats), fields, List.of(source));
        return FileTables.Part.of(
                table, source, List.of(), Receipt.ofRecords(content.shown(), "Parquet", rows), FileLayout.NONE);
    }

    /** For a script, all the files of a pattern in one scan. Empty unless they have the same columns. */
    static Optional<FileTables.Part> pattern(
            LoweringContext step, List<FileTables.Part> parts, FilePattern.Search search) {
        List<Source.Parquet> files = parts.stream()
                .map(part -> (Source.Parquet) ((Rel.Scan) part.table().rel()).source())
                .toList();
        Source.Parquet first = files.get(0);
        if (!files.stream()
                .allMatch(file -> file.columns().equals(first.columns())
                        && file.stored().equals(file.file().path()))) {
            return Optional.empty();
        }
        List<Field> fields = parts.get(0).table().schema().fields();
        Table rows = ScriptInputChecks.rowsOfPattern(
                step, first, fields, files.stream().map(Source.Parquet::file).toList(), search);
        return Optional.of(new FileTables.Part(
                rows, parts.stream().flatMap(part -> part.members().stream()).toList(), Exprs.NONE));
    }

    private static Type type(String stored) {
        Matcher decimal = DECIMAL.matcher(stored);
        if (decimal.matches()) {
            int scale = Integer.parseInt(decimal.group(2));
            return Type.decimal(Integer.parseInt(decimal.group(1)) - scale, scale);
        } else if (stored.endsWith("]") || stored.matches("(?s)(STRUCT|MAP|UNION|JSON|VARIANT).*")) {
            return Type.JSON;
        }
        return switch (stored) {
            case "BOOLEAN" -> Type.BOOLEAN;
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" -> Type.INTEGER;
            case "UBIGINT" -> Type.decimal(Type.MOST_DIGITS, 0);
            case "FLOAT", "DOUBLE" -> Type.FLOAT;
            case "DATE" -> Type.DATE;
            default -> stored.startsWith("TIMESTAMP") ? Type.TIMESTAMP : Type.TEXT;
        };
    }
}
