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


def mend_round(host):
    import builtins

    def round(number, ndigits=None, plain=builtins.round):
        rounded = plain(number, ndigits)
        return number * 0.0 if type(rounded) is float and not rounded else rounded

    builtins.round = round


mends.update({"hashlib": mend_hashlib, "replace": mend_replace, "round": mend_round})
