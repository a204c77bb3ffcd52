package dev.pintail.ui.editor;

import dev.pintail.formula.FormulaParser;
import dev.pintail.function.Builtin;
import dev.pintail.function.Builtins;
import dev.pintail.function.nexla.NexlaFunctions;
import dev.pintail.plan.Schema;
import dev.pintail.python.PythonExpressions;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What may be typed at the caret of an expression, and the signature of the call that the caret is in. Both come from
 * the functions' declarations.
 */
record Completions(String source, int caret, Schema schema) {
    private static final Pattern OPEN_COLUMN = Pattern.compile("\\{([^{}'\"]*)$");
    private static final Pattern NEXLA_NAME = Pattern.compile("nexla_fn\\.call\\(\\s*['\"](\\w*)$");
    private static final Pattern NEXLA_CALL = Pattern.compile("\\(\\s*['\"](\\w+)['\"]");
    private static final Pattern WORD = Pattern.compile("(?<![\\w])([A-Za-z_]\\w*)?$");
    private static final List<String> GLOBALS = List.of(
            "re",
            "math",
            "json",
            "hashlib",
            "datetime",
            "urllib",
            "base64",
            "unicodedata",
            "html",
            "calendar",
            "meta",
            "nexla_fn",
            "None",
            "True",
            "False");

    /**
     * @param start the text from here to the caret is replaced
     * @param back how far from the end of the new text the caret goes
     */
    record Suggestion(String label, String detail, int start, String text, int back) {}

    /** @param asked whether the user has asked, so that there need be no letter to go by */
    List<Suggestion> suggestions(boolean asked) {
        if (FormulaParser.isFormula(source)) {
            return new FormulaCompletions(source, caret, schema).suggestions(asked);
        }
        String before = source.substring(0, caret);
        Matcher nexla = NEXLA_NAME.matcher(before);
        Matcher column = OPEN_COLUMN.matcher(before);
        Matcher word = WORD.matcher(before);
        if (nexla.find()) {
            return matching(
                    nexla.group(1),
                    NexlaFunctions.all().stream()
                            .map(each -> new Suggestion(each.name(), each.help(), nexla.start(1), each.name(), 0)));
        } else if (isInString()) {
            return List.of();
        } else if (column.find()) {
            return matching(column.group(1), columns(column.start(), source.startsWith("}", caret) ? "" : "}"));
        } else if (!word.find()) {
            return List.of();
        }
        int start = word.start();
        if (before.startsWith(".", start - 1)) {
            return matching(word.group(), typeBefore(start - 1).stream().flatMap(type -> members(type, start)));
        }
        Stream<Suggestion> names = GLOBALS.stream().map(name -> new Suggestion(name, "", start, name, 0));
        if (word.group().length() < 2 && !asked) {
            return List.of();
        }
        return matching(
                word.group(), Stream.concat(Stream.concat(columns(start, "}"), members("module ", start)), names));
    }

    private boolean isInString() {
        String open = source.substring(0, caret) + " ";
        return SyntaxHighlighter.python(open, schema.names()).stream()
                .anyMatch(token -> Set.of("string", "comment").contains(token.style()) && token.end() == open.length());
    }

    private Stream<Suggestion> columns(int start, String closing) {
        return schema.fields().stream()
                .map(field -> new Suggestion(
                        field.name(), field.type().label() + " column", start, "{" + field.name() + closing, 0));
    }

    /** Those that compile come first. */
    private Stream<Suggestion> members(String type, int start) {
        boolean module = type.startsWith("module ");
        String owner = module ? type.substring("module ".length()) : type;
        List<String> names = owner.equals("nexla_fn")
                ? List.of("call")
                : (module ? Builtins.namesInModule(owner) : Builtins.namesOfType(owner)).orElse(List.of());
        boolean opened = source.startsWith("(", caret);
        return names.stream()
                .map(name -> {
                    Builtin builtin = builtin(type, name).orElse(null);
                    if (builtin == null) {
                        return new Suggestion(name, "", start, name, 0);
                    }
                    int back = opened || builtin.signature().endsWith("()") ? 0 : 1;
                    return new Suggestion(name, builtin.help(), start, opened ? name : name + "()", back);
                })
                .filter(suggestion -> !owner.isEmpty() || !suggestion.detail.isEmpty())
                .sorted(Comparator.comparing(suggestion -> suggestion.detail.isEmpty()));
    }

    private static Optional<Builtin> builtin(String type, String name) {
        return type.startsWith("module ")
                ? Builtins.function((type.substring("module ".length()) + "." + name).replaceFirst("^\\.", ""))
                : Builtins.method(type, name);
    }

    /** What starts with the letters comes before what holds them. Nothing is offered once only the word itself fits. */
    private List<Suggestion> matching(String typed, Stream<Suggestion> all) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        ToIntFunction<Suggestion> place =
                suggestion -> suggestion.label.toLowerCase(Locale.ROOT).indexOf(wanted);
        return all.filter(suggestion -> place.applyAsInt(suggestion) == 0
                        || (place.applyAsInt(suggestion) > 0
                                && suggestion.text.startsWith("{")
                                && source.startsWith("{", suggestion.start)))
                .filter(suggestion -> !suggestion.text.equals(source.substring(suggestion.start, caret)))
                .sorted(Comparator.comparingInt(suggestion -> Math.min(1, place.applyAsInt(suggestion))))
                .toList();
    }

    /** The type of the operand that ends at a dot. */
    private Optional<String> typeBefore(int dot) {
        String bare = SyntaxHighlighter.blanked(source, SyntaxHighlighter.python(source, schema.names()), '_');
        int start = dot;
        while (start > 0) {
            char c = bare.charAt(start - 1);
            int before = Character.isJavaIdentifierPart(c) || c == '.' ? start - 1 : -1;
            if (")]}".indexOf(c) >= 0) {
                before = SyntaxHighlighter.partner(bare, start - 1);
            }
            if (before < 0) {
                break;
            }
            start = before;
        }
        return PythonExpressions.typeOf(source.substring(start, dot), schema);
    }

    /** The signature and the help of the innermost call that is open at the caret. */
    Optional<String> signature() {
        if (FormulaParser.isFormula(source)) {
            return new FormulaCompletions(source, caret, schema).signature();
        }
        String bare = SyntaxHighlighter.blanked(source, SyntaxHighlighter.python(source, schema.names()), '_')
                        .substring(0, caret)
                + ")";
        int open = SyntaxHighlighter.partner(bare, caret);
        Matcher word = WORD.matcher(bare.substring(0, Math.max(0, open)));
        if (open < 0 || !word.find()) {
            return Optional.empty();
        }
        Optional<String> type =
                bare.startsWith(".", word.start() - 1) ? typeBefore(word.start() - 1) : Optional.of("module ");
        Matcher named = NEXLA_CALL.matcher(source).region(open, source.length());
        if (type.equals(Optional.of("module nexla_fn")) && named.lookingAt()) {
            return NexlaFunctions.all().stream()
                    .filter(each -> each.name().equals(named.group(1)))
                    .findFirst()
                    .map(each -> each.signature() + "\n" + each.help());
        }
        return type.flatMap(owner -> builtin(owner, word.group()))
                .map(builtin -> builtin.signature().replace(", /", "") + "\n" + builtin.help());
    }
}
