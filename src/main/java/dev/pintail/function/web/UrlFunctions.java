package dev.pintail.function.web;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Conversions;
import dev.pintail.function.QueryString;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Python's {@code urllib.parse}. */
public final class UrlFunctions {
    private static final String SCHEME = "[A-Za-z][A-Za-z0-9+.-]*";
    private static final String BEFORE_NETLOC = "^(?:" + SCHEME + ":)?";
    private static final List<String> PARSED = List.of("scheme", "netloc", "path", "params", "query", "fragment");
    private static final List<String> SPLIT = List.of("scheme", "netloc", "path", "query", "fragment");

    /** The schemes in which a semicolon starts the parameters of a path's last segment. */
    private static final List<String> WITH_PARAMS = List.of(
            "",
            "ftp",
            "hdl",
            "prospero",
            "http",
            "imap",
            "https",
            "shttp",
            "rtsp",
            "rtsps",
            "rtspu",
            "sip",
            "sips",
            "mms",
            "sftp",
            "tel");

    private static final int LAST_PORT = 65_535;

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "urllib.parse.urlparse(url)",
                    "A URL's scheme, netloc, hostname, port, path, params, query and fragment.",
                    "urllib.parse.urlparse('https://Shop.example/a?b=1').hostname",
                    "'shop.example'",
                    call -> parts(call, true)),
            new Builtin(
                    "urllib.parse.urlsplit(url)",
                    "The same, with the params left in the path.",
                    "urllib.parse.urlsplit('https://shop.example/a;v=2?b=1').path",
                    "'/a;v=2'",
                    call -> parts(call, false)),
            new Builtin(
                    "urllib.parse.parse_qs(qs)",
                    "A query's values, as a list for each key. Look a key up with get, [] or in.",
                    "urllib.parse.parse_qs('utm_source=news+mail&x=1').get('utm_source', [''])[0]",
                    "'news mail'",
                    call -> QueryString.of(call.block(), QueryString.Form.LISTS, present(call, "qs"))),
            new Builtin(
                    "urllib.parse.parse_qsl(qs)",
                    "A query's keys and values, for dict.",
                    "dict(urllib.parse.parse_qsl('a=1&b=2'))['b']",
                    "'2'",
                    call -> QueryString.of(call.block(), QueryString.Form.PAIRS, present(call, "qs"))),
            new Builtin(
                    "urllib.parse.unquote(string)",
                    "The text with its %xx escapes decoded.",
                    "urllib.parse.unquote('caf%C3%A9')",
                    "'café'",
                    call -> decoded(call, Op.URL_DECODE.of(call.text("string")))),
            new Builtin(
                    "urllib.parse.unquote_plus(string)",
                    "The same, with a space for each +.",
                    "urllib.parse.unquote_plus('a+b%21')",
                    "'a b!'",
                    call -> decoded(call, QueryString.decoded(call.text("string")))),
            new Builtin(
                    "urllib.parse.quote(string, safe='/')",
                    "The text with %xx escapes, but for the safe characters.",
                    "urllib.parse.quote('a b/é')",
                    "'a%20b/%C3%A9'",
                    call -> Value.of(quoted(call, "/"))),
            new Builtin(
                    "urllib.parse.quote_plus(string, safe='')",
                    "The same, with + for each space.",
                    "urllib.parse.quote_plus('a b/c')",
                    "'a+b%2Fc'",
                    call -> Value.of(withPlus(quoted(call, "")))),
            new Builtin(
                    "urllib.parse.urlencode(query)",
                    "A query from the keys and values of a dict.",
                    "urllib.parse.urlencode({'q': 'a b', 'page': 2})",
                    "'q=a+b&page=2'",
                    UrlFunctions::query));

    private UrlFunctions() {}

    /** Python takes None for empty bytes here. */
    private static Expr present(Arguments call, String name) {
        Expr text = call.block().let(call.text(name));
        call.block().assumeNot(Exprs.isNull(text), "None as a URL");
        return text;
    }

    private static Value parts(Arguments call, boolean withParams) {
        Block block = call.block();
        Expr given = present(call, "url");
        Expr url = block.let("url", Op.REGEX_REPLACE_ALL.of(given, "^[\\x00- ]+|[\\t\\r\\n]", ""));
        Expr scheme = block.let("scheme", Op.LOWER.of(Op.REGEX_GROUP.of(url, "^(" + SCHEME + "):", 1)));
        Expr netloc = block.let("netloc", Op.REGEX_GROUP.of(url, BEFORE_NETLOC + "//([^/?#]*)", 1));
        // Python checks an address in brackets, and a host that could turn into punctuation when it is normalised.
        block.assumeNot(
                Op.REGEX_SEARCH.of(
                        url,
                        BEFORE_NETLOC
                                + "//[^/?#]*[\\[\\]\\x{2047}-\\x{2049}\\x{2100}-\\x{2106}\\x{2a74}\\x{fe10}-\\x{fe6f}\\x{ff00}-\\x{ff20}]"),
                "an unusual host in a URL");
        Expr path = block.let("path", Op.REGEX_GROUP.of(url, BEFORE_NETLOC + "(?://[^/?#]*)?([^?#]*)", 1));
        Expr query = Op.REGEX_GROUP.of(url, "^[^?#]*\\?([^#]*)", 1);
        Expr fragment = Op.REGEX_GROUP.of(url, "#(.*)", 1);
        Stream<Expr> parts = Stream.of(scheme, netloc, path, query, fragment);
        if (withParams) {
            Expr has = block.let(
                    "params", Exprs.and(Op.CONTAINS.of(path, ";"), Op.CONTAINS.of(Exprs.texts(WITH_PARAMS), scheme)));
            Expr bare = Exprs.when(has, Op.REGEX_REPLACE_FIRST.of(path, ";[^/]*$", ""), path);
            parts = Stream.of(
                    scheme,
                    netloc,
                    bare,
                    Exprs.when(has, Op.REGEX_GROUP.of(path, ";([^/]*)$", 1), ""),
                    query,
                    fragment);
        }
        return new Value.Items(
                withParams ? "ParseResult" : "SplitResult", parts.map(Value::of).toList());
    }

    /** Empty unless the owner is a parsed URL, and the attribute one that compiles. */
    public static Optional<Value> attribute(Block block, Value owner, String name) {
        if (!(owner instanceof Value.Items url) || !url.typeName().matches("(Parse|Split)Result")) {
            return Optional.empty();
        }
        int index = (url.items().size() == PARSED.size() ? PARSED : SPLIT).indexOf(name);
        if (index >= 0) {
            return Optional.of(url.items().get(index));
        } else if (!name.equals("hostname") && !name.equals("port")) {
            return Optional.empty();
        }
        Expr netloc = Values.scalar(url.items().get(1));
        if (name.equals("hostname")) {
            Expr host = block.let("host", Op.REGEX_GROUP.of(netloc, "^(?:.*@)?([^:]*)", 1));
            block.assumeNot(Op.REGEX_SEARCH.of(host, "[%İΣ]"), "an unusual host in a URL");
            return Optional.of(Value.of(Exprs.emptyAsNone(Op.LOWER.of(host))));
        }
        Expr text = block.let("port", Op.REGEX_GROUP.of(netloc, "^(?:.*@)?[^:]*:?(.*)", 1));
        Expr port = block.let("port", Exprs.cast(text, Type.INTEGER));
        block.assumeNot(
                Exprs.or(Exprs.not(Op.REGEX_FULL_MATCH.of(text, "[0-9]{0,5}")), Op.LESS.of(LAST_PORT, port)),
                "a port that is no number");
        return Optional.of(Value.of(port));
    }

    private static Value decoded(Arguments call, Expr decoded) {
        Expr text = call.block().let(decoded);
        call.block().assumeNot(Exprs.and(Exprs.isNull(text), Exprs.notNull(call.text("string"))), QueryString.NOT_UTF8);
        return Value.of(text);
    }

    private static Value query(Arguments call) {
        if (!(call.value("query") instanceof Value.Entries dict)) {
            throw call.unsupported("query");
        }
        Function<Value, Expr> encoded = value -> withPlus(Op.URL_ENCODE.of(Conversions.text(call.block(), value)));
        List<Object> parts = new ArrayList<>();
        dict.entries()
                .forEach((key, value) -> parts.addAll(
                        List.of(parts.isEmpty() ? "" : "&", encoded.apply(Value.of(key)), "=", encoded.apply(value))));
        return Value.of(Exprs.concat(parts.toArray()));
    }

    private static Expr withPlus(Expr quoted) {
        return Op.REPLACE.of(quoted, "%20", "+");
    }

    private static Expr quoted(Arguments call, String usuallySafe) {
        String safe = call.values().containsKey("safe") ? call.constantText("safe") : usuallySafe;
        if (safe.contains("%") || safe.contains(" ")) {
            throw new UntranslatableException("a percent sign or a space as a safe character");
        }
        Expr text = Op.URL_ENCODE.of(call.text("string"));
        for (int at = 0; at < safe.length(); at++) {
            char each = safe.charAt(at);
            text = each < Byte.MAX_VALUE
                    ? Op.REPLACE.of(
                            text, "%" + HexFormat.of().withUpperCase().toHexDigits((byte) each), String.valueOf(each))
                    : text;
        }
        return text;
    }
}
