"""Runs the parts of expressions that do not compile. The Java class Answers describes what comes in and goes out."""

import json
import re
import sys

MODULES = ("re", "math", "json", "hashlib", "datetime", "urllib.parse", "base64", "unicodedata", "html", "calendar", "string", "os.path")
LARGEST_INTEGER = 2**63 - 1
MOST_DIGITS = 38
MOST_SCALE = 18
DECIMAL_TAGS = "abcdefghijklmnopqrstuvwxyz"
STRING = r"""(?<![fF])(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
PROGRAMS_KEPT = 200
# How often the rule for None has been applied.
forgiven = 0
last_test = []
programs = {}
# What makes GraalPy act as CPython does, by a word of the source that calls for it. Each is applied once.
mends = {}


class Stop(BaseException):
    """Stops the run, whatever the step does with failing rows."""


def stop(reason):
    raise Stop(reason)


class Row(dict):
    """What a lambda gets. A cell is row['Cost'] or row.Cost."""

    def __missing__(self, name):
        stop(f"There is no column {name!r}.")

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self[name]


class Exact(float):
    """An exact decimal, as the Java class Decimals has it: a float that stays exact beside its like and integers."""

    def __new__(cls, units, scale):
        if abs(units) >= 10**MOST_DIGITS:
            raise OverflowError("the exact number needs more than 38 digits")
        self = float.__new__(cls, units / 10**scale)
        self.units, self.scale = units, scale
        return self

    @staticmethod
    def of(text):
        whole, _, fraction = text.partition(".")
        return Exact(int(whole + fraction), len(fraction))

    def written(self):
        digits = str(abs(self.units)).rjust(self.scale + 1, "0")
        return "-" * (self.units < 0) + (f"{digits[:-self.scale]}.{digits[-self.scale:]}" if self.scale else digits)

    def __repr__(self):
        return re.sub(r"(\.[0-9]+?)0*$", r"\1", self.written())

    __str__ = __repr__

    def __format__(self, spec):
        return format(float(self), spec) if spec else repr(self)

    def __hash__(self):
        return hash(self.__trunc__()) if self == self.__trunc__() else hash(float(self))

    def __neg__(self):
        return Exact(-self.units, self.scale)

    def __pos__(self):
        return self

    def __abs__(self):
        return Exact(abs(self.units), self.scale)

    def __floor__(self):
        return self.units // 10**self.scale

    def __ceil__(self):
        return -(-self.units // 10**self.scale)

    def __trunc__(self):
        return self.__ceil__() if self.units < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self, places=None):
        if places is None:
            return round(self.units, -self.scale) // 10**self.scale
        if places >= self.scale:
            return self
        scale = min(self.scale, max(1, places))
        return Exact(round(self.units, places - self.scale) // 10 ** (self.scale - scale), scale)

    def __divmod__(self, other):
        return self // other, self % other

    def __rdivmod__(self, other):
        return other // self, other % self


class Compared:
    """An Exact as an operand of a comparison. GraalPy's operators compare two floats without asking their class."""

    def __init__(self, value):
        self.value = value

    @staticmethod
    def of(value):
        return Compared(value) if type(value) is Exact else value


def define(name, operation, places=max, most_places=MOST_SCALE, reflected=False):
    """Gives Exact an operator, from a function of both sides' units at one scale. Beside a float it is float's own."""

    def method(self, other):
        if isinstance(other, (Exact, int)):
            units, scale = (other.units, other.scale) if isinstance(other, Exact) else (other, 0)
            shared = places(self.scale, scale)
            if shared <= most_places:
                a, b = self.units * 10 ** (shared - self.scale), units * 10 ** (shared - scale)
                return operation(b, a, shared) if reflected else operation(a, b, shared)
        return getattr(float, f"__{name}__")(self, other)

    setattr(Exact, f"__{name}__", method)


for test in ("eq", "ne", "lt", "le", "gt", "ge"):
    define(test, lambda a, b, scale, holds=getattr(int, f"__{test}__"): holds(a, b), most_places=MOST_DIGITS)
    setattr(
        Compared,
        f"__{test}__",
        lambda self, other, holds=getattr(Exact, f"__{test}__"): holds(self.value, other.value if type(other) is Compared else other),
    )
for side in ("", "r"):
    define(side + "add", lambda a, b, scale: Exact(a + b, scale))
    define(side + "mul", lambda a, b, scale: Exact(a * b // 10**scale, scale), places=lambda a, b: a + b)
    define(side + "sub", lambda a, b, scale: Exact(a - b, scale), reflected=bool(side))
    define(side + "mod", lambda a, b, scale: Exact(a % b, scale), reflected=bool(side))
    define(side + "floordiv", lambda a, b, scale: float(a // b), reflected=bool(side))


def exact_literal(text):
    """The units and scale of a float as it is written, or None if that leaves no room to compute."""
    digits, _, exponent = text.replace("_", "").lower().partition("e")
    whole, _, fraction = digits.partition(".")
    units, written = int(whole + fraction), len(fraction) - int(exponent or 0)
    scale = max(1, written)
    if scale <= MOST_SCALE and len(str(units)) - written <= MOST_DIGITS - MOST_SCALE:
        return units * 10 ** (scale - written), scale
    return None


def caret(a, b):
    if any(isinstance(each, (int, float)) and not isinstance(each, bool) for each in (a, b)):
        stop("In Python ^ is not a power. Write ** for a power.")
    return a ^ b


class Nexla:
    def __init__(self, host):
        self.host = host

    def call(self, *call):
        answer = self.host(json.dumps(for_column(call, True)))
        if answer[0] != " ":
            raise (Stop if answer[0] == "M" else ValueError)(answer[1:])
        return json.loads(answer)


def namespace_for(source, host):
    """The names that need no import. A module takes a while to load, so only those that the source names are."""
    names = {"_stop": stop, "nexla_fn": Nexla(host)}
    for word in [word for word in mends if word in source]:
        mends.pop(word)(host)
    for module in MODULES:
        top = module.partition(".")[0]
        if top in source and re.search(rf"\b{top}\b", source):
            names[top] = __import__(module)
    return names


def describe(error):
    if isinstance(error, SystemError) and "SecurityException" in str(error):
        return "PermissionError: the code may not reach files, processes or the network"
    return f"{type(error).__name__}: {error}".partition("\n\nJava stack trace")[0]


class Watched:
    """A generator that remembers whether it gave None, since what consumes it may refuse that."""

    def __init__(self, items):
        self.items, self.gave_none = items, False

    def __iter__(self):
        return self

    def __next__(self):
        item = next(self.items)
        self.gave_none |= item is None
        return item


def holds_none(value):
    if isinstance(value, Watched):
        return value.gave_none
    if isinstance(value, dict):
        value = list(value.values())
    return value is None or isinstance(value, (list, tuple, set)) and any(item is None for item in value)


def forgive():
    global forgiven
    forgiven += 1


def decided(before, test):
    """Whether a conditional's test was evaluated without the rule for None. Its value is kept for the next call of held."""
    last_test[:] = [test]
    return forgiven == before


def lenient(operation, /, *operands, **named):
    """The operation's value, or None where Python refuses it only because an operand is None."""
    if operation in (map, filter) and operands and callable(operands[0]):
        operands = (lambda *items, function=operands[0]: lenient(function, *items), *operands[1:])
    try:
        result = operation(*operands, **named)
    except (TypeError, AttributeError):
        if operation is None or any(holds_none(each) for each in (*operands, *named.values())):
            return forgive()
        raise
    return Watched(result) if isinstance(result, (map, filter, reversed)) else result


def chain(left, *links):
    for compare, operand in links:
        right = operand()
        holds = lenient(compare, left, right)
        if not holds:
            break
        left = right
    return holds


def joined(*parts):
    return None if holds_none(parts) else "".join(parts)


def rewritten(source, parameters, exact, forgiving):
    """The source's syntax with the parameters in its strings, its literals exact or not, and if forgiving the rule for None."""
    import ast

    def fill(template, **parts):
        class Fill(ast.NodeTransformer):
            def visit_Name(self, node):
                return parts.get(node.id, node)

        return Fill().visit(ast.parse(template, mode="eval").body)

    def through(node, *fields):
        operands = [getattr(node, field) for field in fields]
        for field in fields:
            setattr(node, field, ast.Name(field, ast.Load()))
        return ast.Call(ast.Name("_lenient", ast.Load()), [fill(f"lambda {', '.join(fields)}: _", _=node), *operands], [])

    class Expand(ast.NodeTransformer):
        def visit_Constant(self, node):
            if isinstance(node.value, str):
                node.value = re.sub(r"\$\{([^{}]+)\}", lambda found: parameters.get(found[1], found[0]), node.value)
            elif exact and isinstance(node.value, float) and (parts := exact_literal(ast.get_source_segment(source, node))):
                return fill(f"_Exact{parts}")
            return node

        def visit_Compare(self, node):
            node = self.generic_visit(node)
            if exact and not any(isinstance(op, (ast.Is, ast.IsNot, ast.In, ast.NotIn)) for op in node.ops):
                node.left, *node.comparators = [fill("_compared(_a)", _a=each) for each in (node.left, *node.comparators)]
            return node

        def visit_BinOp(self, node):
            node = self.generic_visit(node)
            return fill("_caret(_a, _b)", _a=node.left, _b=node.right) if isinstance(node.op, ast.BitXor) else node

    class Forgive(ast.NodeTransformer):
        def visit(self, node):
            node = self.generic_visit(node)
            if isinstance(node, ast.BinOp):
                return through(node, "left", "right")
            if isinstance(node, ast.IfExp):
                # With no lambda around the parts, since := in the test binds a name for the branches.
                template = "(_then if _held() else _otherwise) if _decided(_forgiven(), _test) else None"
                return fill(template, _test=node.test, _then=node.body, _otherwise=node.orelse)
            if isinstance(node, ast.UnaryOp):
                return through(node, "operand")
            if isinstance(node, ast.Slice):
                return ast.Call(ast.Name("_slice", ast.Load()), [part or ast.Constant(None) for part in (node.lower, node.upper, node.step)], [])
            if isinstance(node, (ast.Attribute, ast.Subscript)) and isinstance(node.ctx, ast.Load):
                return through(node, "value") if isinstance(node, ast.Attribute) else through(node, "value", "slice")
            if isinstance(node, ast.Call):
                return ast.Call(ast.Name("_lenient", ast.Load()), [node.func, *node.args], node.keywords)
            if isinstance(node, ast.Compare):
                compare = lambda op: ast.Compare(ast.Name("a", ast.Load()), [op], [ast.Name("b", ast.Load())])
                links = [fill("(lambda a, b: _test, lambda: _right)", _test=compare(op), _right=right) for op, right in zip(node.ops, node.comparators)]
                return ast.Call(ast.Name("_chain", ast.Load()), [node.left, *links], [])
            if isinstance(node, ast.FormattedValue):
                convert = {-1: "_value", 115: "str(_value)", 114: "repr(_value)", 97: "ascii(_value)"}[node.conversion]
                return fill(f"_lenient(format, {convert}, _spec)", _value=node.value, _spec=node.format_spec or ast.Constant(""))
            if isinstance(node, ast.JoinedStr):
                return ast.Call(ast.Name("_joined", ast.Load()), node.values, [])
            if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)):
                source, node.generators[0].iter = node.generators[0].iter, ast.Name("_items", ast.Load())
                result = "_Watched(_loop)" if isinstance(node, ast.GeneratorExp) else "_loop"
                return fill(f"(lambda _items: _forgive() if _items is None else {result})(_source)", _loop=node, _source=source)
            return node

    tree = Expand().visit(ast.parse(source, mode="eval"))
    return ast.fix_missing_locations(Forgive().visit(tree) if forgiving else tree)


class Program:
    def __init__(self, text, host):
        program = json.loads(text)
        self.source = f"lambda {', '.join(program['arguments'])}: {program['source']}"
        self.parameters = program["parameters"]
        self.decodings = [(index, kind) for index, kind in enumerate(program["arguments"].values()) if kind]
        self.wanted = program["wanted"]
        self.names = namespace_for(self.source, host)
        self.names.update(_Row=Row, _compared=Compared.of)
        self.exact, self.in_test = "EXACT" in program["modes"], "IN_TEST" in program["modes"]
        has_caret = "^" in self.source and "^" in re.sub(STRING, "", self.source)
        self.plain = self.function(False) if self.parameters or self.exact or has_caret else eval(self.source, self.names)
        self.forgiving = None

    def function(self, forgiving):
        self.names.update(_lenient=lenient, _chain=chain, _joined=joined, _Watched=Watched, _slice=slice, _Exact=Exact, _caret=caret)
        self.names.update(_forgive=forgive, _forgiven=lambda: forgiven, _decided=decided, _held=last_test.pop)
        return eval(compile(rewritten(self.source, self.parameters, self.exact, forgiving), "<expression>", "eval"), self.names)

    def answer(self, arguments):
        for index, kind in self.decodings:
            if kind != "meta" or self.exact:
                arguments[index] = decoded(arguments[index], kind)
        try:
            try:
                return self.encoded(self.plain(*arguments))
            except (TypeError, AttributeError):
                # The rule for None makes every operation slower, so it is applied only to the rows that may need it.
                self.forgiving = self.forgiving or self.function(True)
                before = forgiven
                value = self.forgiving(*arguments)
                return "R" if self.in_test and forgiven != before else self.encoded(value)
        except Stop as reason:
            return f"M{reason}"
        except (Exception, SystemExit) as error:
            return "E" + describe(error)

    def encoded(self, value):
        if self.wanted != "OPERAND" and callable(value):
            stop("The expression gives a function, and not a value. Add (...) to call it.")
        if self.wanted == "TRUTH":
            return "Btrue" if value else "Bfalse"
        return tagged(value) if self.wanted == "OPERAND" else tagged(for_column(value))


def decoded(value, kind):
    if isinstance(value, list):
        return [decoded(item, kind) for item in value]
    if kind == "meta":
        return {key: Exact(*parts) if type(item) is float and (parts := exact_literal(repr(item))) else item for key, item in value.items()}
    if kind == "N":
        return value and Exact.of(value)
    import datetime

    return value and (datetime.date if kind == "D" else datetime.datetime).fromisoformat(value)


def is_plain_json(value):
    kind = type(value)
    if kind is dict:
        return all(type(key) is str and is_plain_json(member) for key, member in value.items())
    if kind is list:
        return all(is_plain_json(item) for item in value)
    return value is None or kind in (str, bool, int, float)


def tagged(value):
    kind = type(value)
    if kind is str:
        return "S" + value
    if value is None:
        return None
    if kind is bool:
        return "Btrue" if value else "Bfalse"
    if kind is float:
        return f"F{value!r}"
    if kind is Exact:
        return DECIMAL_TAGS[value.scale] + value.written() if value.scale < len(DECIMAL_TAGS) else tagged(float(value))
    if kind is int and -LARGEST_INTEGER - 1 <= value <= LARGEST_INTEGER:
        return f"I{value}"
    if kind in (list, dict) and is_plain_json(value):
        tag = "O" if kind is dict else "L" if all(type(item) is str for item in value) else "A"
        return tag + json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    datetime = sys.modules.get("datetime")
    if datetime and (kind is datetime.date or kind is datetime.datetime and value.tzinfo is None):
        return ("D" if kind is datetime.date else "T") + value.isoformat()
    return "X"


def for_column(value, nested=False):
    """The value as nearly as a column can hold it."""
    if value is None or type(value) in (str, bool, float):
        return value
    if isinstance(value, Exact):
        if nested and (parts := exact_literal(repr(float(value)))) and Exact(*parts).__ne__(value):
            raise OverflowError(f"{value} has too many digits for a nested value")
        return float(value) if nested else value
    if isinstance(value, int):
        if not nested and not -LARGEST_INTEGER - 1 <= value <= LARGEST_INTEGER:
            raise OverflowError("the integer is too large for 64 bits")
        return int(value)
    if isinstance(value, dict):
        return {key if isinstance(key, str) else json.dumps(for_column(key, True)).strip('"'): for_column(member, True) for key, member in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted((for_column(item, True) for item in value), key=lambda item: (type(item).__name__, item))
    kind = type(value).__name__
    if kind in ("date", "datetime"):
        return value.isoformat() if nested or getattr(value, "tzinfo", None) else value
    if kind in ("time", "timedelta", "UUID") or isinstance(value, str):
        return str(value)
    if kind in ("Decimal", "Fraction"):
        return float(value)
    if hasattr(value, "__iter__") and not isinstance(value, (bytes, bytearray, type)):
        return [for_column(item, True) for item in value]
    raise ValueError(f"a column cannot hold a {kind}")


def evaluate(text, rows, host):
    if text not in programs:
        if len(programs) >= PROGRAMS_KEPT:
            programs.clear()
        try:
            programs[text] = Program(text, host).answer
        except SyntaxError as error:
            programs[text] = lambda arguments, reason="M" + describe(error): reason
    answer = programs[text]
    return json.dumps([answer(arguments) for arguments in json.loads(rows)])
