package dev.pintail.python;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.oracle.graal.python.pegparser.AbstractParser;
import com.oracle.graal.python.pegparser.InputType;
import com.oracle.graal.python.pegparser.Parser;
import com.oracle.graal.python.pegparser.ParserCallbacks;
import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import com.oracle.graal.python.pegparser.sst.ModTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.tokenizer.SourceRange;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one class that knows GraalPy's parser, which has CPython's grammar and messages and needs no interpreter. */
final class PythonParser implements ParserCallbacks {
    private static final int PYTHON_MINOR_VERSION = 12;
    private static final int LONGEST = 100_000;

    private static final Pattern STRING = Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"");
    private static final Pattern BINDING = Pattern.compile(":=");

    private final String source;
    private final Placeholders placeholders;
    /** Python takes leading spaces for an indented block. */
    private final int indent;

    private PythonParser(String source, Collection<String> columns) {
        this.source = source;
        this.placeholders = Placeholders.find(source, columns);
        this.indent = source.length() - placeholders.python().stripLeading().length();
    }

    static Node parse(String source, Collection<String> columns) {
        if (source.length() > LONGEST) {
            throw Diagnostic.invalid("The expression is longer than " + Words.number(LONGEST) + " characters.")
                    .error();
        }
        PythonParser reader = new PythonParser(source, columns);
        String python = reader.placeholders.python().substring(reader.indent);
        if (python.isEmpty()) {
            throw Diagnostic.invalid("The expression is empty.").error();
        }
        Parser parser = new Parser(
                python, reader, InputType.EVAL, EnumSet.noneOf(AbstractParser.Flags.class), PYTHON_MINOR_VERSION);
        Node root = reader.node(((ModTy.Expression) parser.parse()).body);
        // A name that := binds is seen by the whole expression, so none of it can be computed apart.
        return BINDING.matcher(STRING.matcher(python).replaceAll("")).find() ? new Node.Other(root.span(), "the := operator") : root;
    }

    private Node node(ExprTy expr) {
        Span span = span(expr.getSourceRange());
        if (expr instanceof ExprTy.Constant constant) {
            return constant(span, constant.value);
        } else if (expr instanceof ExprTy.Name name) {
            String column = placeholders.cells().get(span.start() - 1);
            return column == null
                    ? new Node.Name(span, name.id)
                    : new Node.Cell(new Span(source, span.start() - 1, span.end() + 1), column);
        } else if (expr instanceof ExprTy.Attribute attribute) {
            return new Node.Attribute(span, node(attribute.value), attribute.attr);
        } else if (expr instanceof ExprTy.Call call) {
            return call(span, call);
        } else if (expr instanceof ExprTy.Subscript subscript) {
            return subscript.slice instanceof ExprTy.Slice slice
                    ? new Node.Slice(
                            span,
                            node(subscript.value),
                            bound(slice.lower, span),
                            bound(slice.upper, span),
                            bound(slice.step, span))
                    : new Node.Index(span, node(subscript.value), node(subscript.slice));
        } else if (expr instanceof ExprTy.UnaryOp unary) {
            String operator = switch (unary.op) {
                case Invert -> "~";
                case Not -> "not";
                case UAdd -> "+";
                case USub -> "-";
            };
            return new Node.Unary(span, operator, node(unary.operand));
        } else if (expr instanceof ExprTy.BinOp binary) {
            return new Node.Binary(span, spell(binary.op), node(binary.left), node(binary.right));
        } else if (expr instanceof ExprTy.BoolOp logical) {
            return new Node.Logical(span, logical.op == BoolOpTy.And, nodes(logical.values));
        } else if (expr instanceof ExprTy.Compare compare) {
            List<Node> operands = Stream.concat(Stream.of(node(compare.left)), nodes(compare.comparators).stream())
                    .toList();
            return new Node.Comparison(
                    span, Arrays.stream(compare.ops).map(PythonParser::spell).toList(), operands);
        } else if (expr instanceof ExprTy.IfExp conditional) {
            return new Node.Conditional(span, node(conditional.test), node(conditional.body), node(conditional.orElse));
        } else if (expr instanceof ExprTy.List list) {
            return new Node.Items(span, "list", nodes(list.elements));
        } else if (expr instanceof ExprTy.Tuple tuple) {
            return new Node.Items(span, "tuple", nodes(tuple.elements));
        } else if (expr instanceof ExprTy.Set set) {
            return new Node.Items(span, "set", nodes(set.elements));
        } else if (expr instanceof ExprTy.Dict dict
                && (dict.keys == null || Arrays.stream(dict.keys).allMatch(Objects::nonNull))) {
            return new Node.Dict(span, nodes(dict.keys), nodes(dict.values));
        }
        return loopOrText(span, expr);
    }

    private Node loopOrText(Span span, ExprTy expr) {
        if (expr instanceof ExprTy.ListComp list) {
            return loop(span, "list", list.element, list.generators);
        } else if (expr instanceof ExprTy.SetComp set) {
            return loop(span, "set", set.element, set.generators);
        } else if (expr instanceof ExprTy.GeneratorExp generator) {
            return loop(span, "generator", generator.element, generator.generators);
        } else if (expr instanceof ExprTy.JoinedStr joined) {
            return new Node.Joined(span, nodes(joined.values));
        } else if (expr instanceof ExprTy.FormattedValue field) {
            List<Node> spec = field.formatSpec instanceof ExprTy.JoinedStr parts ? nodes(parts.values) : field.formatSpec == null ? List.of() : List.of(node(field.formatSpec));
            if ((field.conversion == -1 || field.conversion == 's') && spec.stream().allMatch(Node.Constant.class::isInstance)) {
                String text = spec.stream().map(part -> String.valueOf(((Node.Constant) part).value())).collect(Collectors.joining());
                return new Node.Formatted(span, node(field.value), field.conversion == 's', text);
            }
            return new Node.Other(span, "this field of an f-string", false);
        }
        boolean alone = expr instanceof ExprTy.DictComp || expr instanceof ExprTy.Dict;
        return new Node.Other(span, expr instanceof ExprTy.Lambda ? "a lambda" : alone ? "such a dict" : "this kind of expression", alone);
    }

    private Node loop(Span span, String type, ExprTy element, ComprehensionTy[] generators) {
        if (generators.length != 1 || generators[0].isAsync) {
            return new Node.Other(span, "a loop within a loop", !type.equals("generator"));
        }
        return new Node.Loop(span, type, node(element), node(generators[0].target), node(generators[0].iter), nodes(generators[0].ifs));
    }

    private Node call(Span span, ExprTy.Call call) {
        Map<String, Node> keywords = new LinkedHashMap<>();
        for (KeywordTy keyword : call.keywords == null ? new KeywordTy[0] : call.keywords) {
            if (keyword.arg == null) {
                return new Node.Other(span, "a call with **");
            }
            keywords.put(keyword.arg, node(keyword.value));
        }
        return new Node.Call(span, node(call.func), nodes(call.args), keywords);
    }

    private static Node constant(Span span, ConstantValue value) {
        return switch (value.kind) {
            case NONE -> new Node.Constant(span, null);
            case BOOLEAN -> new Node.Constant(span, value.getBoolean());
            case LONG -> new Node.Constant(span, value.getLong());
            case DOUBLE -> new Node.Constant(span, value.getDouble());
            case CODEPOINTS -> new Node.Constant(span, value.getCodePoints().toJavaString());
            case BIGINTEGER ->
                value.getBigInteger().bitLength() < Long.SIZE
                        ? new Node.Constant(span, value.getBigInteger().longValue())
                        : new Node.Other(span, "an integer of more than 64 bits", false);
            default -> new Node.Other(span, "this kind of constant", false);
        };
    }

    private Node bound(@Nullable ExprTy expr, Span slice) {
        return expr == null ? new Node.Constant(slice, null) : node(expr);
    }

    private List<Node> nodes(ExprTy @Nullable [] exprs) {
        return exprs == null ? List.of() : Arrays.stream(exprs).map(this::node).toList();
    }

    private static String spell(OperatorTy operator) {
        return switch (operator) {
            case Add -> "+";
            case Sub -> "-";
            case Mult -> "*";
            case MatMult -> "@";
            case Div -> "/";
            case Mod -> "%";
            case Pow -> "**";
            case LShift -> "<<";
            case RShift -> ">>";
            case BitOr -> "|";
            case BitXor -> "^";
            case BitAnd -> "&";
            case FloorDiv -> "//";
        };
    }

    private static String spell(CmpOpTy operator) {
        return switch (operator) {
            case Eq -> "==";
            case NotEq -> "!=";
            case Lt -> "<";
            case LtE -> "<=";
            case Gt -> ">";
            case GtE -> ">=";
            case Is -> "is";
            case IsNot -> "is not";
            case In -> "in";
            case NotIn -> "not in";
        };
    }

    private Span span(SourceRange range) {
        return new Span(source, offset(range.startLine, range.startColumn), offset(range.endLine, range.endColumn));
    }

    /** The parser counts lines from 1, and code points within them from 0. */
    private int offset(int line, int column) {
        String python = placeholders.python();
        int at = indent;
        for (int skipped = 1; skipped < line && python.indexOf('\n', at) >= 0; skipped++) {
            at = python.indexOf('\n', at) + 1;
        }
        return python.offsetByCodePoints(at, Math.max(0, Math.min(column, python.codePointCount(at, python.length()))));
    }

    @Override
    public void safePointPoll() {}

    @Override
    public RuntimeException reportIncompleteSource(int line) {
        throw Diagnostic.invalid("The expression is not complete.").error();
    }

    @Override
    public RuntimeException onError(ErrorType type, SourceRange range, String message) {
        Span span = span(range);
        // An error at the very end has no character of its own to mark.
        int start = Math.min(span.start(), source.stripTrailing().length() - 1);
        throw Diagnostic.invalid("SyntaxError: " + message + (message.endsWith("?") ? "" : "."))
                .at(new Span(source, start, Math.max(span.end(), start + 1)))
                .error();
    }

    @Override
    public void onWarning(WarningType type, SourceRange range, String message) {}
}
