// Runs the JavaScript of code steps. Programs and answers are those of records.py.
const MOST_PRINTED = 100;
const RUNS_KEPT = 16;
const PLAIN = Object.prototype;
const runs = new Map();

// Marks a number while it travels as a string: JSON.parse would round a long integer, and stringify drops NaN.
const MARK = "\u0000#";
const SPECIAL_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.eE+-])(-?\d{16,}(?![\d.eE])|NaN|-?Infinity)/g;
const MARKED = /"\\u0000#([^"]*)"/g;
const SPECIAL_HINT = /[:,\[]-?(?:\d{16}|NaN|Infinity)/;

class Stop extends Error {}

function parse(json) {
  if (!SPECIAL_HINT.test(json)) return JSON.parse(json);
  const marked = json.replace(SPECIAL_NUMBER, (token, number) => (number ? JSON.stringify(MARK + number) : token));
  return JSON.parse(marked, (key, value) => {
    if (typeof value !== "string" || !value.startsWith(MARK)) return value;
    const text = value.slice(MARK.length);
    return /\d/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
  });
}

function stringify(value) {
  try {
    const json = JSON.stringify(value);
    if (!json.includes("null")) return json;
  } catch (mayHoldBigInt) {
    // Written below.
  }
  const special = (key, each) =>
    typeof each === "bigint" || (typeof each === "number" && !Number.isFinite(each)) ? MARK + each : each;
  return JSON.stringify(value, special).replace(MARKED, "$1");
}

function located(error, name) {
  const line = /user-code:(\d+)/.exec(`${error?.message ?? ""}\n${error?.stack ?? ""}`);
  const text = String(error).replace(/user-code:\d+:\d+ /, "").split("\n")[0].replaceAll("\x01", " ");
  return line ? `${text} on line ${line[1]} of ${name}` : text;
}

function start(id, text, host) {
  const program = parse(text);
  const printed = [];
  const log = (...values) => {
    if (printed.length < MOST_PRINTED) {
      printed.push(values.map((value) => (typeof value === "object" ? stringify(value) : String(value))).join(" ").slice(0, 1000));
    }
  };
  const nexla = {
    call(...call) {
      const answer = host(stringify(call));
      if (answer[0] === " ") return parse(`[${answer.slice(1)}]`)[0];
      throw answer[0] === "M" ? new Stop(answer.slice(1)) : new Error(answer.slice(1));
    },
  };
  try {
    // In a function of its own, so that each run has its own globals. The code starts on the first line.
    const name = program.function;
    const script = `(function (nexla_fn, console, print) { ${program.source}\n;return typeof ${name} === "function" ? ${name} : null; })`;
    const transform = loadScript({ name: "user-code", script })(nexla, { log, info: log, warn: log, error: log }, log);
    if (!transform) return `MThe code defines no function '${name}'.`;
    if (runs.size >= RUNS_KEPT) runs.delete(runs.keys().next().value);
    runs.set(id, { program, transform, printed, times: {} });
    return "";
  } catch (error) {
    return `M${located(error, program.name)}.`;
  }
}

function recordsOf(result) {
  if (Array.isArray(result)) return result.filter((record) => record != null).map(asRecord);
  return result == null ? [] : [asRecord(result)];
}

function asRecord(value) {
  if (typeof value !== "object" || Array.isArray(value) || value instanceof Promise) {
    throw new TypeError("transform must return an object, an array of objects or null");
  }
  return value;
}

// JavaScript has no date without a time, so a column of dates is text to the code, and a date again if it still reads as one.
function countDates({ program, times }, given, records) {
  for (const [column, kind] of program.decodings) {
    for (const record of records) {
      if (typeof record[column] === "string" && record[column] === given[column]) (times[column] ??= { [kind]: 0 })[kind]++;
    }
  }
}

function answers(id, json, mayHoldSpecial) {
  const run = runs.get(id);
  const { program, transform } = run;
  const { args, field } = program;
  const dated = program.decodings.length > 0;
  const rows = mayHoldSpecial ? parse(json) : JSON.parse(json);
  const lines = [];
  // With var, the interpreter makes no scope for each row.
  for (var i = 0; i < rows.length; i++) {
    try {
      var row = rows[i];
      var given = dated && { ...row[0] };
      var result = transform(row[0], row[1], args);
      var records = field !== null ? [{ [field]: result }] : result?.__proto__ === PLAIN ? [result] : recordsOf(result);
      var line = stringify(records);
      if (line.includes("\\ud") && /(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(line)) throw new RangeError("the text holds half a surrogate pair");
      if (dated) countDates(run, given, records);
      lines[i] = line;
    } catch (error) {
      if (error instanceof Stop) return `M${error.message}`;
      lines[i] = `[]\x01${located(error, program.name)}`;
    }
  }
  return lines.join("\n");
}

function finish(id) {
  const { printed, times } = runs.get(id);
  runs.delete(id);
  return JSON.stringify({ printed, times });
}

const loadScript = load;
for (const name of ["load", "loadWithNewGlobal", "Graal", "Polyglot", "Java", "quit", "exit"]) delete globalThis[name];
