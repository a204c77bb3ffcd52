package dev.pintail.function.text;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Python's {@code str.translate}, with a table that is known before the run: a dict by code point. */
public final class TextTranslation {
    private static final int MOST_EXPANSIONS = 50;

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "str.maketrans(x, y=None, z=None, /)",
                    "A table for translate: from a dict, or from characters, their replacements and those to delete.",
                    "'Größe'.translate(str.maketrans({'ö': 'oe', 'ß': 'ss'}))",
                    "'Groesse'",
                    TextTranslation::table,
                    false),
            new Builtin(
                    "str.translate(table, /)",
                    "With characters replaced or deleted, by a constant table.",
                    "'1.200,50 €'.translate(str.maketrans(',', '.', '. €'))",
                    "'1200.50'",
                    TextTranslation::translated));

    private TextTranslation() {}

    private static Value table(Arguments call) {
        Map<Expr.Literal, Value> table = new LinkedHashMap<>();
        if (call.value("x") instanceof Value.Entries dict && !call.values().containsKey("y")) {
            dict.entries()
                    .forEach((key, value) -> table.put(
                            key.value() instanceof String text && isOneCharacter(text)
                                    ? key(text.codePointAt(0))
                                    : key(codePoint(key)),
                            value));
            return new Value.Entries(table);
        }
        int[] from = call.constantText("x").codePoints().toArray();
        int[] to = call.constantText("y").codePoints().toArray();
        if (from.length != to.length) {
            throw new UntranslatableException("str.maketrans with texts of two lengths");
        }
        for (int i = 0; i < from.length; i++) {
            table.put(key(from[i]), Value.of(to[i]));
        }
        if (call.values().containsKey("z")) {
            call.constantText("z").codePoints().forEach(deleted -> table.put(key(deleted), Value.NONE));
        }
        return new Value.Entries(table);
    }

    private static Value translated(Arguments call) {
        if (!(call.value("table") instanceof Value.Entries table)) {
            throw call.unsupported("table");
        }
        Expr text = call.self();
        StringBuilder from = new StringBuilder();
        StringBuilder to = new StringBuilder();
        StringBuilder deleted = new StringBuilder();
        int expansions = 0;
        for (Map.Entry<Expr.Literal, Value> entry : table.entries().entrySet()) {
            String character = Character.toString(codePoint(entry.getKey()));
            String replacement = replacement(Values.scalar(entry.getValue()));
            if (replacement.isEmpty()) {
                deleted.append(character);
            } else if (isOneCharacter(replacement)) {
                from.append(character);
                to.append(replacement);
            } else if (++expansions > MOST_EXPANSIONS
                    || replacement.codePoints().anyMatch(each -> table.entries().containsKey(key(each)))) {
                // Longer replacements are made one after another, so a later one would change this one's result.
                throw new UntranslatableException("str.translate with these replacements of several characters");
            } else {
                text = Op.REPLACE.of(text, character, replacement);
            }
        }
        return Value.of(Op.TRANSLATE.of(text, from.append(deleted).toString(), to.toString()));
    }

    private static String replacement(Expr value) {
        Optional<String> text = Exprs.isNone(value) ? Optional.of("") : Exprs.constant(value, String.class);
        return text.orElseGet(() -> Character.toString(codePoint(value)));
    }

    private static int codePoint(Expr value) {
        return Exprs.constant(value, Long.class)
                .filter(code -> code >= 0 && code <= Character.MAX_CODE_POINT)
                .map(Long::intValue)
                .filter(code -> Character.getType(code) != Character.SURROGATE)
                .orElseThrow(() -> new UntranslatableException("a table of anything but constant characters"));
    }

    private static Expr.Literal key(long codePoint) {
        return new Expr.Literal(codePoint, Type.INTEGER);
    }

    private static boolean isOneCharacter(String text) {
        return text.codePointCount(0, text.length()) == 1;
    }
}
