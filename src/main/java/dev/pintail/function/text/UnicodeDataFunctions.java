package dev.pintail.function.text;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** Python's {@code unicodedata}. */
public final class UnicodeDataFunctions {
    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "unicodedata.normalize(form, unistr, /)",
                    "The text in the form NFC, NFD, NFKC or NFKD.",
                    "unicodedata.normalize('NFKD', 'Zoë').encode('ascii', 'ignore').decode()",
                    "'Zoe'",
                    UnicodeDataFunctions::normalized),
            new Builtin(
                    "unicodedata.category(chr, /)",
                    "A character's category, such as Mn for an accent.",
                    "unicodedata.category('é')",
                    "'Ll'",
                    call -> Value.of(lookUp(call, "category", "chr"))),
            new Builtin(
                    "unicodedata.combining(chr, /)",
                    "0, unless the character is an accent or a like mark.",
                    "unicodedata.combining('é')",
                    "0",
                    call -> Value.of(Exprs.cast(lookUp(call, "combining", "chr"), Type.INTEGER))));

    private UnicodeDataFunctions() {}

    private static Value normalized(Arguments call) {
        String form = call.constantText("form");
        if (!form.matches("NFK?[CD]")) {
            throw Diagnostic.invalid(Wording.quote(form) + " is no normal form.")
                    .withHint("Use NFC, NFD, NFKC or NFKD.")
                    .error();
        }
        return Value.of(form.equals("NFC") ? Op.COMPOSE.of(call.text("unistr")) : lookUp(call, form, "unistr"));
    }

    private static Expr lookUp(Arguments call, String property, String argument) {
        Expr text = call.block().let(call.text(argument));
        Expr answer = call.block().let(Op.UNICODE_DATA.of(property, text));
        call.block()
                .assumeNot(Exprs.and(Exprs.isNull(answer), Exprs.notNull(text)), "Unicode's data on a rare character");
        return answer;
    }
}
