"""Runs the code of code steps. It builds on expressions.py; the Java class RecordCode describes the answers.

A program has the code's name and source, the decodings of the columns that hold dates, and either
- function, args and field, for a transform, or
- calls, each a column, a path within it and a function, and builtIn, for convertfields.
"""

MOST_PRINTED = 100
RUNS_KEPT = 16
VARIADIC = 4
runs = {}


class Special(Exception):
    """A record holds a value that is not JSON as it stands."""


def special(value):
    raise Special()


# JSONEncoder would make one of these for every record, which costs ten times the encoding. It gives one chunk.
chunks = json.encoder.c_make_encoder(None, special, json.encoder.encode_basestring, None, ":", ",", False, False, True)


class Run:
    def __init__(self, program, host):
        self.name, self.args, self.field = program["name"], program.get("args"), program.get("field")
        self.decodings = program["decodings"]
        self.printed, self.times = [], {}
        self.lines, self.failures = [], {}
        own = self.load(program["source"], self.name, host)
        if "calls" in program:
            known = {**self.load(program["builtIn"], "the built-in functions", host), **own}
            self.calls = [(column, path, find(known, function)) for column, path, function in program["calls"]]
            self.produce = self.converted
        else:
            self.function = of_three(find(own, program["function"]))
            self.produce = self.function if self.field is None else self.attribute

    def load(self, source, name, host):
        names = {**namespace_for(source, host), "__name__": "transform", "print": self.print}
        exec(compile(source, name, "exec"), names)
        return names

    def print(self, *values, sep=" ", **ignored):
        if len(self.printed) < MOST_PRINTED:
            self.printed.append((sep or " ").join(map(str, values))[:1000])

    def attribute(self, record, metadata, args):
        return {self.field: self.function(record, metadata, args)}

    def converted(self, record, metadata, args):
        for column, path, function in self.calls:
            for holder, key in places(record, [column, *path]):
                value = holder[key]
                try:
                    holder[key] = function(value)
                except (Exception, SystemExit) as error:
                    holder[key] = None
                    reason = f"Column '{'.'.join([column, *path])}': {located(error, self.name)}, for {value!r:.200}"
                    self.failures.setdefault(len(self.lines), reason)
        return record

    def answers(self, rows):
        for column, kind in self.decodings:
            for record, metadata in rows:
                record[column] = decoded(record[column], kind)
        self.lines, self.failures = [], {}
        # Every call and look-up in this loop shows in the speed of a run.
        lines, produce, args = self.lines, self.produce, self.args
        for record, metadata in rows:
            try:
                result = produce(record, metadata, args)
                records = [result] if type(result) is dict else records_in(result)
                try:
                    [line] = chunks(records, 0)
                except (Special, TypeError):
                    [line] = chunks([self.plain(each) for each in records], 0)
            except (Exception, SystemExit) as error:
                line = "[]"
                self.failures[len(lines)] = located(error, self.name)
            lines.append(line)
        for index, failure in self.failures.items():
            lines[index] = failed(lines[index], failure)
        text = "\n".join(lines)
        return text if text.isascii() else "\n".join(map(encodable, lines))

    def plain(self, record):
        plain = for_column(record, True)
        for key, value in zip(plain, record.values()):
            tag = type(value) not in (list, dict) and (tagged(value) or " ")[0]
            if tag in ("D", "T"):
                counts = self.times.setdefault(key, {})
                counts[tag] = counts.get(tag, 0) + 1
        return plain


def records_in(result):
    if isinstance(result, (str, bytes)) or not (result is None or hasattr(result, "__iter__")):
        raise ValueError(f"transform returned a {type(result).__name__}, and must return a dict, a list of dicts or None")
    records = [result] if isinstance(result, dict) else [record for record in result or () if record is not None]
    if not all(isinstance(record, dict) for record in records):
        raise ValueError("transform returned a list of something other than dicts")
    return records


def failed(line, failure):
    return line + "\x01" + " ".join(failure.replace("\x01", " ").splitlines())


def encodable(line):
    try:
        line.encode()
        return line
    except UnicodeEncodeError as error:
        return failed("[]", describe(error))


def of_three(function):
    """The function, taking a record, metadata and arguments even if it declares fewer."""
    code = getattr(function, "__code__", None)
    count = code.co_argcount if code and not code.co_flags & VARIADIC else 3
    if count == 2:
        return lambda record, metadata, args: function(record, metadata)
    return function if count > 2 else lambda *given: function(*given[:count])


def places(holder, path):
    """Where the path leads. It goes on through each item of a list."""
    if isinstance(holder, list):
        return [place for item in holder for place in places(item, path)]
    if not isinstance(holder, dict) or path[0] not in holder:
        return []
    return places(holder[path[0]], path[1:]) if path[1:] else [(holder, path[0])]


def find(names, function):
    if not callable(names.get(function)):
        raise Stop(f"The code defines no function '{function}'.")
    return names[function]


def located(error, name):
    """The error, with the innermost line of the user's own code."""
    place, trace = "", error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if file == name or file == "the built-in functions":
            place = f" on line {trace.tb_lineno} of {file}"
        trace = trace.tb_next
    return describe(error) + place


def start(run, text, host):
    program = json.loads(text)
    if len(runs) >= RUNS_KEPT:
        del runs[next(iter(runs))]
    try:
        runs[run] = Run(program, host)
    except Stop as reason:
        return f"M{reason}"
    except (Exception, SystemExit) as error:
        return f"M{located(error, program['name'])}."
    return ""


def answers(run, rows):
    try:
        return runs[run].answers(json.loads(rows))
    except Stop as reason:
        return f"M{reason}"


def finish(run):
    ended = runs.pop(run)
    return json.dumps({"printed": ended.printed, "times": ended.times})
