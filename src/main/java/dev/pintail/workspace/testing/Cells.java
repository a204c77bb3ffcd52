package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cells and their types as JSON, from which they come back unchanged. */
final class Cells {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d\\d?), (\\d\\d?)\\)");
    private static final String LIST_OF = "list of ";

    private Cells() {}

    static String name(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> "decimal(" + type.precision() + ", " + type.scale() + ")";
            case LIST -> LIST_OF + name(type.item());
            default -> type.label();
        };
    }

    static Type type(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return new Type(
                    Type.Kind.DECIMAL, Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)), null);
        } else if (name.startsWith(LIST_OF)) {
            return Type.listOf(type(name.substring(LIST_OF.length())));
        }
        return Stream.of(
                        Type.NONE,
                        Type.BOOLEAN,
                        Type.INTEGER,
                        Type.FLOAT,
                        Type.TEXT,
                        Type.DATE,
                        Type.TIMESTAMP,
                        Type.JSON)
                .filter(type -> type.label().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(Wording.quote(name) + " is no type"));
    }

    /** With any secret masked. */
    static @Nullable Object toJson(@Nullable Object cell) {
        if (cell instanceof List<?> items) {
            return items.stream().map(Cells::toJson).toList();
        } else if (cell instanceof Double number) {
            // JSON has no infinity, and its readers drop the sign of zero.
            return Double.isFinite(number) && !number.equals(-0.0) ? number : number.toString();
        }
        return cell == null || cell instanceof Number || cell instanceof Boolean ? cell : Secrets.mask(cell.toString());
    }

    static @Nullable Object fromJson(@Nullable Object json, Type type) {
        if (json == null) {
            return null;
        }
        String text = json.toString();
        return switch (type.kind()) {
            case NONE -> null;
            case BOOLEAN -> (Boolean) json;
            case INTEGER -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(type.scale());
            case FLOAT -> Double.valueOf(text);
            case TEXT, JSON -> text;
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case LIST ->
                Json.items(json).stream()
                        .map(item -> fromJson(item, type.item()))
                        .toList();
        };
    }

    /** For people. Text has quotes, which tell it from a number and show its spaces. */
    static String shown(@Nullable Object cell, Type type) {
        if (cell == null) {
            return "None";
        } else if (cell instanceof List<?> items) {
            return items.stream().map(item -> shown(item, type.item())).collect(Collectors.joining(", ", "[", "]"));
        } else if (cell instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return Secrets.mask(type.is(Type.Kind.TEXT) ? Json.oneLine(cell) : cell.toString());
    }
}
