# Transforms that must compile to SQL, and give what the interpreter gives. Each starts at a line "# case".

# case: branches and an early return
def transform(input, metadata, args):
    if input["n"] is None:
        return None
    if input["n"] < 0:
        size = "negative"
    elif input["n"] < 10:
        size = "small"
    else:
        return {"id": input["id"], "size": "large"}
    return {"id": input["id"], "size": size}

# case: the record is changed in place
def transform(input, metadata):
    input["name"] = (input["name"] or "").strip().title()
    input["twice"] = input["x"] * 2
    del input["day"]
    return input

# case: a copy and its original are two dicts, an alias and its original are one
def transform(input, metadata, args):
    copy = dict(input)
    alias = input
    alias["id"] = 0
    return {"copy": copy["id"], "original": input["id"]}

# case: keys that only some records have
def transform(input, metadata, args):
    out = {"id": input["id"]}
    if input["x"] < 0:
        out["debt"] = -input["x"]
    if input["name"]:
        out["name"] = input["name"]
    out["last"] = True
    return out

# case: constant tables, helpers and loops
RATES = {"a": 1.5, "b": 0.25}
WORDS = ("ann", "ß")

def rate(kind, fallback=1.0):
    return RATES.get(kind, fallback)

def transform(input, metadata, args):
    hits = 0
    for word in WORDS:
        if word in (input["name"] or "").lower():
            hits += 1
    return {"value": round(input["x"] * rate(input["kind"]), 2), "hits": hits}

# case: break and continue
def transform(input, metadata, args):
    label = "none"
    for limit, name in [(-5, "low"), (0, "skip"), (1, "unit"), (100, "high")]:
        if name == "skip":
            continue
        if input["x"] <= limit:
            label = name
            break
    return {"label": label}

# case: every column by a loop
def transform(input, metadata, args):
    return {key.upper(): value for key, value in input.items() if key != "day"}

# case: pop, update, setdefault and get
def transform(input, metadata, args):
    kind = input.pop("kind")
    input.update({"code": kind + "!"})
    input.setdefault("id", -1)
    input.setdefault("source", input.get("missing", "web"))
    return input

# case: nested records and lists
def transform(input, metadata, args):
    return {"id": input["id"], "who": {"name": input["name"], "tags": [input["kind"], "x"]}}

# case: the standard library
import hashlib
import re
from datetime import datetime, timedelta

DIGITS = re.compile(r"(\d+)-(\d+)")

def transform(input, metadata, args):
    found = DIGITS.search(input["day"])
    day = datetime.strptime(input["day"], "%Y-%m-%d") + timedelta(days=1)
    return {"month": int(found.group(2)), "next": day.strftime("%d %b %Y"), "hash": hashlib.md5(input["kind"].encode()).hexdigest()}

# case: arguments and metadata
def transform(input, metadata, args):
    return {"over": input["x"] > args["limit"], "file": metadata["sourcePath"]}

# case: None fails as in Python
def transform(input, metadata, args):
    return {"id": input["id"], "next": input["n"] + 1}

# case: a raised error
def transform(input, metadata, args):
    if input["x"] < 0:
        raise ValueError("no debts")
    return {"id": input["id"], "share": 10 // input["x"]}

# case: a column of mixed types
def transform(input, metadata, args):
    return {"v": input["id"] if input["kind"] == "a" else input["kind"]}

# case: integers beside floats
def transform(input, metadata, args):
    return {"v": input["id"] if input["kind"] == "a" else input["x"]}

# case: lookups
def transform(input, metadata, args):
    label = nexla_fn.call("toMapValue2", 7, input["kind"], "label")
    return {"label": label or "unknown", "hash": nexla_fn.call("stringHash", "sha256", input["name"])}

# case: integers that no float holds, beside floats
def transform(input, metadata, args):
    return {"v": input["id"] + 2 ** 60 if input["kind"] == "a" else input["x"]}

# case: a file with types, a logger and a main part
import logging
from typing import Any, Dict

logger = logging.getLogger(__name__)

def unused(value):
    logger.warning(value)

def transform(input: Dict[str, Any], metadata: dict, args=None) -> dict:
    """A doc string."""
    out: dict = {"id": input["id"]}
    return out

if __name__ == "__main__":
    print(transform({"id": 1}, {}))

# case: unpacking, which some rows fail
def transform(input, metadata, args):
    first, last = input["name"].split()
    year, month, day = input["day"].split("-")
    return {"name": last + first, "month": int(month)}
