"""Places where GraalPy gives a value and CPython another one, or an error."""


def refusing_none(function, may_be_none=()):
    def checked(*given, **named):
        if any(value is None for value in given) or any(named[name] is None for name in named.keys() - may_be_none):
            raise TypeError(f"{function.__name__}() cannot take a 'NoneType' object")
        return function(*given, **named)

    return checked


def mend_hashlib(host):
    import hashlib

    for name in hashlib.algorithms_guaranteed & set(dir(hashlib)):
        setattr(hashlib, name, refusing_none(getattr(hashlib, name)))


def mend_replace(host):
    import datetime

    for kind in (datetime.date, datetime.time, datetime.datetime):
        kind.replace = refusing_none(kind.replace, {"tzinfo"})


def mend_fromtimestamp(host):
    import datetime

    plain = datetime.date.fromtimestamp
    datetime.date.fromtimestamp = classmethod(lambda kind, seconds: plain(seconds // 1))


def mend_round(host):
    import builtins

    def round(number, ndigits=None, plain=builtins.round):
        rounded = plain(number, ndigits)
        return number * 0.0 if type(rounded) is float and not rounded else rounded

    builtins.round = round


def mend_combining(host):
    """GraalPy lacks it. Two marks have one class exactly if normalising leaves them as they are in both orders."""
    import unicodedata

    examples = {
        1: 0x334, 7: 0x93C, 8: 0x3099, 9: 0x94D, 20: 0x5BB, 21: 0x5BC, 22: 0x5BD, 23: 0x5BF, 24: 0x5C1, 25: 0x5C2, 26: 0xFB1E,
        27: 0x64B, 28: 0x64C, 29: 0x64D, 30: 0x618, 31: 0x619, 32: 0x61A, 33: 0x651, 34: 0x652, 35: 0x670, 36: 0x711, 84: 0xC55,
        91: 0xC56, 103: 0xE38, 107: 0xE48, 118: 0xEB8, 122: 0xEC8, 129: 0xF71, 130: 0xF72, 132: 0xF74, 202: 0x321, 214: 0x1DCE,
        216: 0x31B, 220: 0x316, 222: 0x59A, 224: 0x302E, 228: 0x5AE, 230: 0x300, 232: 0x315, 233: 0x35C, 234: 0x35D, 240: 0x345,
    } | {10 + index: 0x5B0 + index for index in range(10)}

    def stays(text):
        return unicodedata.normalize("NFD", text) == text

    def combining(character):
        if not unicodedata.category(character).startswith("M"):
            return 0
        if character in "\u0340\u0341\u0343\u0344":
            return 230
        if not stays(character) or stays("\u0345" + character + "\u0334"):
            return 0
        for number, example in examples.items():
            if stays(character + chr(example)) and stays(chr(example) + character):
                return number
        raise ValueError(f"the combining class of U+{ord(character):04X} is not known")

    unicodedata.combining = combining


def mend_missing_tables(host):
    """GraalPy leaves these to a native module, which cannot be loaded."""
    import unicodedata

    for name in ("decomposition", "east_asian_width"):
        setattr(unicodedata, name, lambda character, name=name: stop(f"The Python interpreter has no unicodedata.{name}."))


mends.update({"fromtimestamp": mend_fromtimestamp})
mends.update({"decomposition": mend_missing_tables, "east_asian_width": mend_missing_tables})
mends.update({"combining": mend_combining, "hashlib": mend_hashlib, "replace": mend_replace, "round": mend_round})
