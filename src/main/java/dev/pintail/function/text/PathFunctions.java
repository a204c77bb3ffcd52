package dev.pintail.function.text;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;

/** Python's {@code os.path}. */
public final class PathFunctions {
    private static final String LAST_SEGMENT = "[^/]*$";

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "os.path.basename(p)",
                    "What follows the last slash.",
                    "os.path.basename('in/2026/ads.csv')",
                    "'ads.csv'",
                    call -> Value.of(Op.REGEX_GROUP.of(path(call), LAST_SEGMENT, 0))),
            new Builtin(
                    "os.path.dirname(p)",
                    "What is before the last slash.",
                    "os.path.dirname('in/2026/ads.csv')",
                    "'in/2026'",
                    call -> {
                        Expr head = call.block().let(Op.REGEX_REPLACE_FIRST.of(path(call), LAST_SEGMENT, ""));
                        return Value.of(Exprs.coalesce(Exprs.emptyAsNone(Op.TRIM_END.of(head, "/")), head));
                    }),
            new Builtin(
                    "os.path.splitext(p)",
                    "The path without its extension, and the extension.",
                    "os.path.splitext('ads.csv.gz')[1]",
                    "'.gz'",
                    PathFunctions::splitExtension));

    private PathFunctions() {}

    /** Backslashes, drives and shares have a meaning only on Windows, so the interpreter decides. */
    private static Expr path(Arguments call) {
        Expr path = call.text("p");
        call.block().assumeNot(Op.REGEX_SEARCH.of(path, "\\\\|^(?s:.):|^//"), "a path of Windows");
        return path;
    }

    /** The dots at the start of a name begin no extension. */
    private static Value splitExtension(Arguments call) {
        Expr path = path(call);
        Expr extension = call.block().let("extension", Op.REGEX_GROUP.of(path, "[^/.][^/]*(\\.[^/.]*)$", 1));
        Expr root = Op.SLICE.of(path, 1, Op.SUBTRACT.of(-1, Op.LENGTH.of(extension)));
        return Values.unlessNone(
                call.block(), path, () -> new Value.Items("tuple", List.of(Value.of(root), Value.of(extension))));
    }
}
