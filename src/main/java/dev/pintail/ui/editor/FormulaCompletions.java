package dev.pintail.ui.editor;

import dev.pintail.formula.FormulaText;
import dev.pintail.formula.FormulaToken;
import dev.pintail.formula.FormulaTokenizer;
import dev.pintail.formula.function.FormulaFunction;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** What may be typed at the caret of an Excel formula, and the help for the call that the caret is in. */
record FormulaCompletions(String source, int caret, Schema schema) {
    private List<FormulaToken> before() {
        List<FormulaToken> tokens = FormulaTokenizer.tokens(source.substring(0, caret), schema.names());
        return tokens.subList(0, tokens.size() - 1);
    }

    /** @param asked whether the user has asked, so that there need be no letter to go by */
    List<Completions.Suggestion> suggestions(boolean asked) {
        List<FormulaToken> tokens = before();
        FormulaToken last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        if (last == null || last.kind() == FormulaToken.Kind.UNCLOSED_TEXT) {
            return List.of();
        } else if (last.kind() == FormulaToken.Kind.UNCLOSED_COLUMN) {
            return withinBrackets(last);
        }
        boolean inWord = last.kind() == FormulaToken.Kind.NAME && last.end() == caret;
        if (!inWord && !asked) {
            return List.of();
        }
        int start = inWord ? last.start() : caret;
        String typed = source.substring(start, caret).toUpperCase(Locale.ROOT);
        if (typed.equals("TRUE") || typed.equals("FALSE")) {
            return List.of();
        }
        boolean opened = source.startsWith("(", caret);
        Stream<Completions.Suggestion> functions = FormulaFunctions.all().stream()
                .sorted(Comparator.comparing(FormulaFunction::name))
                .map(function -> new Completions.Suggestion(
                        function.name(),
                        function.help(),
                        start,
                        function.name() + (opened ? "" : function.signature().endsWith("()") ? "()" : "("),
                        0));
        Stream<Completions.Suggestion> columns =
                schema.fields().stream().map(field -> column(field, start, FormulaText.column(field.name())));
        return Stream.concat(functions, columns)
                .filter(each -> each.label().toUpperCase(Locale.ROOT).startsWith(typed))
                .sorted(Comparator.comparing(each -> !each.label().equalsIgnoreCase(typed)))
                .toList();
    }

    /** Names that start with the letters come before those that hold them. */
    private List<Completions.Suggestion> withinBrackets(FormulaToken open) {
        String written = open.value();
        int bracket = Math.max(written.lastIndexOf('['), written.lastIndexOf('{'));
        String closing = written.charAt(bracket) == '{' ? "}" : "]";
        int name = bracket + (written.startsWith("@", bracket + 1) ? 2 : 1);
        String typed = written.substring(name).toLowerCase(Locale.ROOT);
        ToIntFunction<Field> place =
                field -> field.name().toLowerCase(Locale.ROOT).indexOf(typed);
        return schema.fields().stream()
                .filter(field -> place.applyAsInt(field) >= 0)
                .sorted(Comparator.comparing(field -> place.applyAsInt(field) > 0))
                .map(field -> column(
                        field, open.start() + name, field.name() + (source.startsWith(closing, caret) ? "" : closing)))
                .toList();
    }

    private static Completions.Suggestion column(Field field, int start, String text) {
        return new Completions.Suggestion(field.name(), field.type().label() + " column", start, text, 0);
    }

    /** The signature and the help of the innermost call that is open at the caret, and the argument that is being typed. */
    Optional<String> signature() {
        List<FormulaToken> tokens = before();
        int depth = 0;
        int argument = 0;
        for (int i = tokens.size() - 1; i > 0; i--) {
            FormulaToken token = tokens.get(i);
            if (token.isSign(")", "}")) {
                depth++;
            } else if (token.isSign(",", ";") && depth == 0) {
                argument++;
            } else if (token.isSign("(", "{") && depth > 0) {
                depth--;
            } else if (token.isSign("(") && tokens.get(i - 1).kind() == FormulaToken.Kind.FUNCTION) {
                int index = argument;
                return FormulaFunctions.find(tokens.get(i - 1).value().toUpperCase(Locale.ROOT))
                        .map(function -> function.signature() + "\n" + function.help()
                                + function.parameterAt(index)
                                        .map(parameter -> "\nYou are at: " + parameter)
                                        .orElse(""));
            } else if (token.isSign("(", "{")) {
                argument = 0;
            }
        }
        return Optional.empty();
    }
}
