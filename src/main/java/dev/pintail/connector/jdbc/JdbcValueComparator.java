package dev.pintail.connector.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.expr.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says whether a database gives back the value that it was sent, though maybe as another type. */
final class JdbcValueComparator {
    /** No leading zero, plus sign or bare exponent, which codes and phone numbers have. */
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:(?:0|[1-9]\\d*)(?:[eE][-+]\\d{1,3})?|(?:0|[1-9]\\d*)?\\.\\d+(?:[eE][-+]?\\d{1,3})?)");

    private static final Pattern MOMENT = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?) ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern ARRAY_TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[^\\[\\]{},\"\\s][^\\[\\]{},\"]*+");
    private static final int LONGEST_SHOWN = 80;

    private JdbcValueComparator() {}

    /**
     * The value as its column's kind of value, in a form that equals any other spelling of it. What the column cannot
     * hold unchanged stays as it is, and so equals nothing that the column gives back.
     */
    static @Nullable Object canonical(@Nullable Object value, JdbcColumn column) {
        if (value == null) {
            return null;
        }
        Optional<?> converted = switch (column.kind()) {
            case NONE, INTEGER, DECIMAL, FLOAT -> number(value);
            case BOOLEAN -> truth(value);
            case DATE, TIMESTAMP -> moment(value);
            case JSON, LIST -> json(value);
            case TEXT -> Optional.of(spelling(text(value), column));
        };
        return converted.isPresent() ? converted.get() : text(value);
    }

    static boolean same(Object sent, @Nullable Object stored, JdbcColumn column) {
        if (stored instanceof String text
                && sent instanceof Number
                && number(sent).isPresent()) {
            return number(sent).equals(number(text));
        } else if (column.isArray() && stored != null && sent.toString().startsWith("{")) {
            return arrayTokens(sent).equals(arrayTokens(stored));
        } else if (column.isPadded() && sent instanceof String text && text.endsWith(" ")) {
            return sent.equals(stored);
        } else if (sent instanceof LocalDateTime && stored instanceof String) {
            return moment(sent).equals(moment(stored));
        }
        return Objects.equals(canonical(sent, column), canonical(stored, column));
    }

    static List<@Nullable Object> key(List<@Nullable Object> values, List<JdbcColumn> columns) {
        List<@Nullable Object> key = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            key.add(canonical(values.get(i), columns.get(i)));
        }
        return key;
    }

    /** The value in the form that the driver passes on unchanged, and that the column compares exactly. */
    static @Nullable Object parameter(@Nullable Object value, JdbcColumn column, Product product) {
        if (value == null) {
            return null;
        } else if (product == Product.POSTGRESQL) {
            return column.isArray() ? arrayLiteral(value.toString()) : value;
        } else if (value instanceof LocalDateTime && product != Product.OTHER) {
            return text(value);
        } else if (product == Product.SQLITE) {
            return value;
        } else if (column.kind() == Type.Kind.TEXT || (value instanceof LocalDate && product == Product.MYSQL)) {
            return text(value);
        } else if (column.kind() == Type.Kind.TIMESTAMP
                && column.isZoned()
                && moment(value).isPresent()) {
            return moment(value).get().atOffset(ZoneOffset.UTC);
        } else if (value instanceof String && column.type().map(Type::isNumber).orElse(true)) {
            return number(value).isPresent() ? new BigDecimal(value.toString()) : value;
        }
        return value;
    }

    /** A JSON list in PostgreSQL's notation, which has braces for brackets. */
    private static String arrayLiteral(String list) {
        return ARRAY_TOKEN.matcher(list).replaceAll(token -> switch (token.group()) {
            case "[" -> "{";
            case "]" -> "}";
            default -> "$0";
        });
    }

    /** The brackets and the items of a list in either notation. */
    private static List<Object> arrayTokens(Object list) {
        return ARRAY_TOKEN
                .matcher(arrayLiteral(list.toString()))
                .results()
                .map(token ->
                        token.group().replaceAll("(?s)^\"(.*)\"$|\\s+$", "$1").replace("NULL", "null"))
                .map(item -> number(item).<Object>map(exact -> exact).orElse(item))
                .toList();
    }

    private static Optional<BigDecimal> number(Object value) {
        String text = value instanceof Boolean flag ? String.valueOf(flag.compareTo(false)) : value.toString();
        return value instanceof BigDecimal || NUMBER.matcher(text).matches()
                ? Optional.of(new BigDecimal(text).stripTrailingZeros())
                : Optional.empty();
    }

    private static Optional<Boolean> truth(Object value) {
        return switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> Optional.of(true);
            case "false", "f", "no", "n", "off", "0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    /** In UTC. Only the ISO form counts, since a database guesses the order of day and month in any other. */
    private static Optional<LocalDateTime> moment(Object value) {
        Matcher parts = MOMENT.matcher(value.toString());
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            LocalTime time = LocalTime.parse(Objects.requireNonNullElse(parts.group(2), "00:00"));
            ZoneOffset offset = ZoneOffset.of(Objects.requireNonNullElse(parts.group(3), "Z"));
            return Optional.of(LocalDate.parse(parts.group(1)).atTime(time).minusSeconds(offset.getTotalSeconds()));
        } catch (DateTimeException impossible) {
            return Optional.empty();
        }
    }

    /** Its tokens, so that spacing and the spelling of numbers do not count. */
    private static Optional<List<Object>> json(Object value) {
        List<Object> tokens = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(value.toString())) {
            while (parser.nextToken() != null) {
                boolean numeric = parser.currentToken().isNumeric();
                tokens.add(numeric ? parser.getDecimalValue().stripTrailingZeros() : parser.getText());
            }
            return Optional.of(tokens);
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private static String spelling(String text, JdbcColumn column) {
        if (column.isPadded()) {
            return text.replaceFirst(" +$", "");
        } else if (column.typeName().matches("uuid|uniqueidentifier")) {
            return text.toLowerCase(Locale.ROOT).replace("-", "");
        } else if (column.typeName().startsWith("time")) {
            return text.replaceFirst("^(\\d):", "0$1:")
                    .replaceFirst("^\\d+:\\d\\d$", "$0:00")
                    .replaceFirst("(?:\\.0*|(\\.\\d*[1-9])0*)$", "$1");
        }
        return text;
    }

    static String text(Object value) {
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        }
        return value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    }

    /** For a message. */
    static String shown(@Nullable Object value) {
        if (value == null) {
            return "None";
        }
        String text = text(value);
        if (text.length() > LONGEST_SHOWN) {
            return Wording.quote(text.substring(0, LONGEST_SHOWN) + "…") + " ("
                    + Wording.count(text.length(), "character") + ")";
        }
        return value instanceof String ? Wording.quote(text) : text;
    }
}
