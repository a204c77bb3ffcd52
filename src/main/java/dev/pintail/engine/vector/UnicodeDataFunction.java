package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.List;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Carries out {@link Op#UNICODE_DATA}. */
public final class UnicodeDataFunction {
    /** By the numbers of {@link Character#getType}. */
    private static final String[] CATEGORIES =
            "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf Cn Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf".split(" ");

    private UnicodeDataFunction() {}

    public static void define(FunctionRegistry functions) {
        functions.define(
                DuckDbFunctions.name(Op.UNICODE_DATA),
                function -> function.scalar(
                        false, List.of(Type.TEXT, Type.TEXT), null, Type.TEXT, UnicodeDataFunction::apply));
    }

    private static void apply(DuckDBDataChunkReader chunk, DuckDBWritableVector result) {
        Vector[] operands = Vector.all(chunk, 0);
        byte[][] answers = new byte[(int) chunk.rowCount()][];
        String property = operands[0].decode(0);
        for (int row = 0; row < answers.length; row++) {
            String answer = operands[1].isNull(row) ? null : answer(property, operands[1].decode(row));
            answers[row] = answer == null ? null : answer.getBytes(StandardCharsets.UTF_8);
        }
        result.setStringUtf8Batch(0, answers);
    }

    /** Null if Java's version of Unicode does not have it. */
    private static @Nullable String answer(String property, String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            // Newer emoji are common, and have no other forms.
            if (!Character.isDefined(character)
                    && !(property.startsWith("NF") && character >= 0x1f300 && character <= 0x1faff)) {
                return null;
            }
        }
        if (property.startsWith("NF")) {
            return Normalizer.normalize(text, Normalizer.Form.valueOf(property));
        } else if (text.codePointCount(0, text.length()) != 1) {
            return null;
        }
        String category = CATEGORIES[Character.getType(text.codePointAt(0))];
        if (property.equals("category")) {
            return category;
        }
        return category.startsWith("M") ? combiningClass(text.codePointAt(0)) : "0";
    }

    /** Of the marks that Latin, Greek and Cyrillic letters have. Java does not tell it. */
    private static @Nullable String combiningClass(int mark) {
        if ((mark >= 0x300 && mark <= 0x314) || mark == 0x342) {
            return "230";
        }
        return switch (mark) {
            case 0x31b -> "216";
            case 0x323, 0x324, 0x325, 0x326, 0x32d, 0x32e, 0x330, 0x331 -> "220";
            case 0x327, 0x328 -> "202";
            case 0xfe0e, 0xfe0f -> "0";
            default -> null;
        };
    }
}
