package dev.pintail.function.text;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;

/** Python's {@code hashlib}. Bytes are held as the text whose UTF-8 they are. */
public final class HashFunctions {
    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "str.encode(encoding='utf-8', errors='strict')",
                    "The text as bytes. With 'ascii' and 'ignore', it drops other characters.",
                    "hashlib.md5('é'.encode()).hexdigest()[:4]",
                    "'66dd'",
                    call -> new Value.Wrapped("bytes", inEncoding(call, call.self()))),
            new Builtin(
                    "bytes.decode(encoding='utf-8', errors='strict')",
                    "The bytes as text.",
                    "'né'.encode('ascii', 'ignore').decode()",
                    "'n'",
                    call -> Value.of(inEncoding(
                            call, Values.held(call.value(Arguments.SELF)).orElseThrow()))),
            new Builtin(
                    "hashlib.md5(bytes, /)",
                    "The MD5 hash.",
                    "hashlib.md5('a'.encode()).hexdigest()[:4]",
                    "'0cc1'",
                    call -> hash(call, Op.MD5)),
            new Builtin(
                    "hashlib.sha1(bytes, /)",
                    "The SHA-1 hash.",
                    "hashlib.sha1('a'.encode()).hexdigest()[:4]",
                    "'86f7'",
                    call -> hash(call, Op.SHA1)),
            new Builtin(
                    "hashlib.sha256(bytes, /)",
                    "The SHA-256 hash.",
                    "hashlib.sha256('a'.encode()).hexdigest()[:4]",
                    "'ca97'",
                    call -> hash(call, Op.SHA256)),
            new Builtin(
                    "hash.hexdigest()",
                    "The hash in lower-case hex digits.",
                    "len(hashlib.sha256(''.encode()).hexdigest())",
                    "64",
                    call -> Value.of(((Value.Wrapped) call.value(Arguments.SELF)).expr())));

    private HashFunctions() {}

    private static Value hash(Arguments call, Op op) {
        if (call.value("bytes") instanceof Value.Wrapped bytes
                && bytes.typeName().equals("bytes")) {
            return new Value.Wrapped("hash", op.of(bytes.expr()));
        } else if (call.value("bytes").typeName().equals("str")) {
            throw Diagnostic.invalid("A hash is made from bytes, not text.")
                    .withHint("Add .encode() to the text.")
                    .error();
        } else if (call.has("bytes")) {
            throw call.unsupported("bytes");
        }
        return Value.NONE;
    }

    private static Expr inEncoding(Arguments call, Expr text) {
        String encoding = call.values().containsKey("encoding") ? call.constantText("encoding") : "utf-8";
        if (encoding.matches("(?i)utf[-_]?8")) {
            return text;
        } else if (!encoding.equalsIgnoreCase("ascii")) {
            throw new UntranslatableException("an encoding other than UTF-8");
        } else if (call.values().containsKey("errors")
                && call.constantText("errors").equals("ignore")) {
            return Op.REGEX_REPLACE_ALL.of(text, "[^\\x00-\\x7f]+", "");
        }
        Expr named = call.block().let(text);
        call.block().assumeNot(Exprs.not(TextNormalization.isAscii(named)), "ASCII for other characters");
        return named;
    }
}
