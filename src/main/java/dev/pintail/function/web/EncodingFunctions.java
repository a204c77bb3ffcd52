package dev.pintail.function.web;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Python's {@code base64} and {@code html}. Bytes are held as the text whose UTF-8 they are. */
public final class EncodingFunctions {
    private static final String BASE64 = "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?";

    /** In the order in which they are escaped. */
    private static final List<List<String>> ESCAPES = List.of(
            List.of("&", "&amp;"),
            List.of("<", "&lt;"),
            List.of(">", "&gt;"),
            List.of("\"", "&quot;"),
            List.of("'", "&#x27;"));

    private static final List<List<String>> FURTHER_ENTITIES =
            List.of(List.of("'", "&#39;"), List.of("'", "&#039;"), List.of("'", "&apos;"), List.of("\u00a0", "&nbsp;"));

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "base64.b64encode(s)",
                    "The bytes in base64.",
                    "base64.b64encode('é?'.encode()).decode()",
                    "'w6k/'",
                    call -> bytes(encoded(call))),
            new Builtin(
                    "base64.urlsafe_b64encode(s)",
                    "The same, with - and _ for + and /.",
                    "base64.urlsafe_b64encode('é?'.encode()).decode()",
                    "'w6k_'",
                    call -> bytes(Op.TRANSLATE.of(encoded(call), "+/", "-_"))),
            new Builtin(
                    "base64.b64decode(s)",
                    "The bytes that a text in base64 stands for.",
                    "base64.b64decode('w6k/').decode()",
                    "'é?'",
                    call -> decoded(call, textOrBytes(call))),
            new Builtin(
                    "base64.urlsafe_b64decode(s)",
                    "The same, with - and _ for + and /.",
                    "base64.urlsafe_b64decode('w6k_').decode()",
                    "'é?'",
                    call -> decoded(call, Op.TRANSLATE.of(textOrBytes(call), "-_", "+/"))),
            new Builtin(
                    "html.escape(s)",
                    "The text with entities for &, <, > and quotes.",
                    "html.escape('a & b')",
                    "'a &amp; b'",
                    call -> {
                        Expr text = call.text("s");
                        for (List<String> escape : ESCAPES) {
                            text = Op.REPLACE.of(text, escape.get(0), escape.get(1));
                        }
                        return Value.of(text);
                    }),
            new Builtin(
                    "html.unescape(s)",
                    "The text with a character for each entity.",
                    "html.unescape('a &amp; b')",
                    "'a & b'",
                    EncodingFunctions::unescaped));

    private EncodingFunctions() {}

    private static Value bytes(Expr text) {
        return new Value.Wrapped("bytes", text);
    }

    private static Expr textOrBytes(Arguments call) {
        return call.value("s") instanceof Value.Wrapped bytes
                        && bytes.typeName().equals("bytes")
                ? bytes.expr()
                : call.text("s");
    }

    private static Expr encoded(Arguments call) {
        if (call.value("s").typeName().equals("str")) {
            throw Diagnostic.invalid("Base64 is made from bytes, not text.")
                    .withHint("Add .encode() to the text.")
                    .error();
        }
        return Op.TO_BASE64.of(textOrBytes(call));
    }

    private static Value decoded(Arguments call, Expr given) {
        Block block = call.block();
        Expr text = block.let(given);
        Expr decoded = block.let(Exprs.when(Op.REGEX_FULL_MATCH.of(text, BASE64), Op.FROM_BASE64.of(text)));
        block.assumeNot(
                Exprs.and(Exprs.isNull(decoded), Exprs.notNull(text)),
                "base64 that is irregular, or not of UTF-8 text");
        return bytes(decoded);
    }

    private static Value unescaped(Arguments call) {
        List<List<String>> entities =
                Stream.concat(ESCAPES.stream(), FURTHER_ENTITIES.stream()).toList();
        Expr text = call.block().let(call.text("s"));
        String known = entities.stream().map(entity -> entity.get(1)).collect(Collectors.joining("|"));
        call.block()
                .assumeNot(
                        Op.REGEX_SEARCH.of(Op.REGEX_REPLACE_ALL.of(text, known, " "), "&(?:#|[A-Za-z]{2})"),
                        "a less usual HTML entity");
        // &amp; comes last, so that what follows it is not taken for an entity.
        for (int i = entities.size() - 1; i >= 0; i--) {
            text = Op.REPLACE.of(text, entities.get(i).get(1), entities.get(i).get(0));
        }
        return Value.of(text);
    }
}
