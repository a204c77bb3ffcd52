package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A project's parameters. {@code ${name}} stands for a value, and is never read as SQL or code. */
public record Parameters(Map<String, @Nullable Object> values, Optional<ScriptParameters> script) {
    public static final Option<Map<String, Expr>> SETTING = Option.of(
                    Project.PARAMETERS,
                    "Parameters",
                    new Kind.MapOf<>(Kind.TEXT, Kind.CONSTANT),
                    "Write ${name} in a path or a constant, or meta['name'] in an expression.")
            .optional();

    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^{}]+)}");

    public Parameters(Map<String, @Nullable Object> values) {
        this(values, Optional.empty());
    }

    /** The text with the parameters' values in it. An unknown name is an error. */
    public String expand(String text) {
        return REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(text(require(found.group(1)))));
    }

    /** The same, but leaving alone what names no parameter. */
    public String expandKnown(String text) {
        return REFERENCE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        values.containsKey(found.group(1)) ? text(require(found.group(1))) : found.group()));
    }

    /** A stored constant. One that is just a reference takes the parameter's own type. */
    public @Nullable Object value(@Nullable Object stored) {
        if (!(stored instanceof String text)) {
            return stored;
        }
        Matcher whole = REFERENCE.matcher(text);
        return whole.matches() ? require(whole.group(1)) : expand(text);
    }

    /** The same as a constant of the plan, in which a script's parameters stay open. */
    Expr constant(@Nullable Object stored) {
        if (!(stored instanceof String text) || script.isEmpty()) {
            return literal(value(stored));
        }
        Object today = new Parameters(values).value(stored);
        return REFERENCE.matcher(text).matches()
                ? script.get().value(text.substring(2, text.length() - 1), literal(today))
                : within(text);
    }

    /** As {@link #expandKnown}, but with a script's parameters left open. */
    Expr within(String text) {
        List<Object> parts = new ArrayList<>();
        Matcher found = REFERENCE.matcher(text);
        int done = 0;
        while (found.find()) {
            String name = found.group(1);
            Expr value = script.filter(unused -> values.containsKey(name))
                    .map(open -> open.value(name, literal(values.get(name))))
                    .orElse(Exprs.NONE);
            parts.add(text.substring(done, found.start()));
            parts.add(
                    value instanceof Expr.Variable && !value.type().is(Type.Kind.FLOAT)
                            ? value
                            : expandKnown(found.group()));
            done = found.end();
        }
        parts.add(text.substring(done));
        parts.removeIf(""::equals);
        return Exprs.concat(parts.toArray());
    }

    /** As {@link #expand}, for a path, which a script may put together when it runs. */
    String path(String stored) {
        String today = new Parameters(values).expand(stored);
        script.ifPresent(open -> open.notePath(today, within(stored)));
        return today;
    }

    /** A path that {@link #path} has given, as a script would put it together. */
    public Expr asPath(String today) {
        return script.map(open -> open.path(today)).orElse(Exprs.expr(today));
    }

    public Map<String, Expr> asMeta() {
        Map<String, Expr> meta = new LinkedHashMap<>();
        values.forEach((name, value) -> meta.put(
                name, script.map(open -> open.value(name, literal(value))).orElse(literal(value))));
        return meta;
    }

    /** A JSON value as a constant of the plan. */
    public static Expr literal(@Nullable Object json) {
        return json instanceof Map || json instanceof List
                ? new Expr.Literal(Json.oneLine(json), Type.JSON)
                : Exprs.expr(json);
    }

    private @Nullable Object require(String name) {
        if (!values.containsKey(name)) {
            throw Diagnostic.invalid("There is no parameter " + Words.quote(name) + ".")
                    .withHint(
                            values.isEmpty()
                                    ? "Add it under 'parameters', or pass --param " + name + "=VALUE."
                                    : Nearest.hint(name, values.keySet()))
                    .error();
        }
        script.ifPresent(open -> open.fix(name));
        return values.get(name);
    }

    private static String text(@Nullable Object value) {
        return value instanceof String text ? text : Json.oneLine(value);
    }
}
