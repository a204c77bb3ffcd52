package dev.pintail.python;

import com.oracle.graal.python.pegparser.AbstractParser;
import com.oracle.graal.python.pegparser.InputType;
import com.oracle.graal.python.pegparser.Parser;
import com.oracle.graal.python.pegparser.ParserCallbacks;
import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import com.oracle.graal.python.pegparser.sst.ModTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.tokenizer.SourceRange;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

    private PythonParser(String source, Placeholders placeholders, int indent) {
        this.source = source;
        this.placeholders = placeholders;
        this.indent = indent;
    }

    static List<Statement> parseModule(String source) {
        PythonParser reader = new PythonParser(source, new Placeholders(source, new TreeMap<>()), 0);
        return new Statements(reader).of(((ModTy.Module) reader.read(source + "\n", InputType.FILE)).body);
    }

    private SSTNode read(String python, InputType type) {
        return new Parser(python, this, type, EnumSet.noneOf(AbstractParser.Flags.class), PYTHON_MINOR_VERSION).parse();
    }

    static Node parse(String source, Collection<String> columns) {
        if (source.length() > LONGEST) {
            throw Diagnostic.invalid("The expression is longer than " + Wording.number(LONGEST) + " characters.")
                    .error();
        }
        Placeholders found = Placeholders.find(source, columns);
        PythonParser reader = new PythonParser(
                source, found, source.length() - found.python().stripLeading().length());
        String python = reader.placeholders.python().substring(reader.indent);
        if (python.isEmpty()) {
            throw Diagnostic.invalid("The expression is empty.").error();
        }
        ExprTy whole = ((ModTy.Expression) reader.read(python, InputType.EVAL)).body;
        Node body = reader.node(whole instanceof ExprTy.Lambda lambda ? lambda.body : whole);
        // A name that := binds is seen by the whole expression, so none of it can be computed apart.
        if (BINDING.matcher(STRING.matcher(python).replaceAll("")).find()) {
            body = new Node.Other(body.span(), "the := operator");
        }
        return whole instanceof ExprTy.Lambda lambda
                ? new Node.Lambda(reader.span(whole.getSourceRange()), parameters(lambda.args), body)
                : body;
    }

    private static List<String> parameters(@Nullable ArgumentsTy parameters) {
        return Stream.ofNullable(parameters)
                .flatMap(all -> Stream.of(all.posOnlyArgs, all.args))
                .filter(Objects::nonNull)
                .flatMap(Arrays::stream)
                .map(parameter -> parameter.arg)
                .toList();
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
            Node container = node(subscript.value);
            return subscript.slice instanceof ExprTy.Slice slice
                    ? new Node.Slice(
                            span,
                            container,
                            bound(slice.lower, span),
                            bound(slice.upper, span),
                            bound(slice.step, span))
                    : new Node.Index(span, container, node(subscript.slice));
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
        } else if (expr instanceof ExprTy.Dict dict) {
            List<Node> keys = dict.keys == null
                    ? List.of()
                    : Arrays.stream(dict.keys)
                            .map(key -> key == null ? new Node.Spread(span) : node(key))
                            .toList();
            return new Node.Dict(span, keys, nodes(dict.values));
        }
        return loopOrText(span, expr);
    }

    private Node loopOrText(Span span, ExprTy expr) {
        if (expr instanceof ExprTy.ListComp list) {
            return loop(span, "list", node(list.element), list.generators);
        } else if (expr instanceof ExprTy.SetComp set) {
            return loop(span, "set", node(set.element), set.generators);
        } else if (expr instanceof ExprTy.GeneratorExp generator) {
            return loop(span, "generator", node(generator.element), generator.generators);
        } else if (expr instanceof ExprTy.DictComp dict) {
            Node pair = new Node.Items(span, "tuple", List.of(node(dict.key), node(dict.value)));
            return loop(span, "dict", pair, dict.generators);
        } else if (expr instanceof ExprTy.JoinedStr joined) {
            return new Node.Joined(span, nodes(joined.values));
        } else if (expr instanceof ExprTy.FormattedValue field) {
            List<Node> spec = List.of();
            if (field.formatSpec != null) {
                spec = field.formatSpec instanceof ExprTy.JoinedStr parts
                        ? nodes(parts.values)
                        : List.of(node(field.formatSpec));
            }
            if ((field.conversion == -1 || field.conversion == 's')
                    && spec.stream().allMatch(Node.Constant.class::isInstance)) {
                String text = spec.stream()
                        .map(part -> String.valueOf(((Node.Constant) part).value()))
                        .collect(Collectors.joining());
                return new Node.Formatted(span, node(field.value), field.conversion == 's', text);
            }
            return new Node.Other(span, "this field of an f-string", false);
        }
        return new Node.Other(
                span, expr instanceof ExprTy.Lambda ? Node.Other.LAMBDA : "this kind of expression", false);
    }

    private Node loop(Span span, String type, Node element, ComprehensionTy[] generators) {
        if (generators.length != 1 || generators[0].isAsync) {
            return new Node.Other(span, "a loop within a loop", !type.equals("generator"));
        }
        return new Node.Loop(
                span, type, element, node(generators[0].target), node(generators[0].iter), nodes(generators[0].ifs));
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
                .withHint(
                        message.startsWith("f-string")
                                ? "In an f-string, a column has one pair of braces: f'{Cost:.2f}'."
                                : null)
                .error();
    }

    @Override
    public void onWarning(WarningType type, SourceRange range, String message) {}

    private record Statements(PythonParser reader) {
        List<Statement> of(StmtTy @Nullable [] body) {
            return body == null
                    ? List.of()
                    : Arrays.stream(body)
                            .filter(each -> !(each instanceof StmtTy.Pass))
                            .map(this::statement)
                            .toList();
        }

        private Statement statement(StmtTy statement) {
            Span span = reader.span(statement.getSourceRange());
            if (statement instanceof StmtTy.Assign assign && assign.targets.length == 1) {
                return new Statement.Assign(span, reader.node(assign.targets[0]), reader.node(assign.value));
            } else if (statement instanceof StmtTy.AnnAssign assign && assign.value != null) {
                return new Statement.Assign(span, reader.node(assign.target), reader.node(assign.value));
            } else if (statement instanceof StmtTy.AugAssign change) {
                Node target = reader.node(change.target);
                return new Statement.Assign(
                        span, target, new Node.Binary(span, spell(change.op), target, reader.node(change.value)));
            } else if (statement instanceof StmtTy.Delete delete && delete.targets.length == 1) {
                return new Statement.Delete(span, reader.node(delete.targets[0]));
            } else if (statement instanceof StmtTy.Expr expression) {
                return new Statement.Evaluate(span, reader.node(expression.value));
            } else if (statement instanceof StmtTy.If choice) {
                return new Statement.If(span, reader.node(choice.test), of(choice.body), of(choice.orElse));
            } else if (statement instanceof StmtTy.For loop && of(loop.orElse).isEmpty()) {
                return new Statement.For(span, reader.node(loop.target), reader.node(loop.iter), of(loop.body));
            } else if (statement instanceof StmtTy.Return result) {
                return new Statement.Return(span, reader.bound(result.value, span));
            } else if (statement instanceof StmtTy.Raise raise && raise.exc != null && raise.cause == null) {
                return new Statement.Raise(span, reader.node(raise.exc));
            } else if (statement instanceof StmtTy.Break || statement instanceof StmtTy.Continue) {
                return new Statement.Jump(span, statement instanceof StmtTy.Break);
            } else if (statement instanceof StmtTy.FunctionDef function) {
                return define(span, function);
            } else if (statement instanceof StmtTy.Import imports) {
                return imports(span, "", imports.names);
            } else if (statement instanceof StmtTy.ImportFrom imports
                    && imports.level == 0
                    && !imports.names[0].name.equals("*")) {
                return imports(span, imports.module + ".", imports.names);
            }
            return new Statement.Other(
                    span, "this " + Wording.quote(span.covered().split("[\\s:]", 2)[0]) + " statement", "");
        }

        private Statement define(Span span, StmtTy.FunctionDef function) {
            ArgumentsTy parameters = function.args;
            boolean plain = Stream.of(function.decoratorList, parameters.posOnlyArgs, parameters.kwOnlyArgs)
                    .allMatch(list -> list == null || list.length == 0);
            if (!plain || parameters.varArg != null || parameters.kwArg != null) {
                return new Statement.Other(span, "a function with a decorator or special parameters", function.name);
            }
            List<String> names = parameters(parameters);
            return new Statement.Define(
                    span, function.name, names, reader.nodes(parameters.defaults), of(function.body));
        }

        private static Statement imports(Span span, String from, AliasTy[] aliases) {
            Map<String, String> names = new LinkedHashMap<>();
            for (AliasTy alias : aliases) {
                String top = alias.name.replaceFirst("\\..*", "");
                names.put(alias.asName == null ? top : alias.asName, from + (alias.asName == null ? top : alias.name));
            }
            return new Statement.Import(span, names);
        }
    }
}
