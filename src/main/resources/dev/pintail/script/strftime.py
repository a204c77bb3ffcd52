"""GraalPy's strftime lacks directives such as %V and %-d, and gives wrong text for them. This one follows glibc's."""

import re
import time

DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April May June July August September October November December".split()
SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}


def strftime(form, moment=None):
    import datetime

    year, month, day, hour, minute, second, weekday, yearday = tuple(moment or time.gmtime())[:8]
    clock = (hour + 11) % 12 + 1
    iso = datetime.date(year, month, day).isocalendar() if {"G", "g", "V"} & set(form) else (0, 0)
    words = {"a": DAYS[weekday][:3], "A": DAYS[weekday], "b": MONTHS[month - 1][:3], "B": MONTHS[month - 1]}
    words.update({"h": words["b"], "p": "AP"[hour > 11] + "M", "P": "ap"[hour > 11] + "m"})
    words.update({"n": "\n", "t": "\t", "%": "%", "z": "+0000", "Z": "UTC"})
    numbers = {
        "C": (year // 100, 2),
        "d": (day, 2),
        "e": (day, 2),
        "g": (iso[0] % 100, 2),
        "G": (iso[0], 4),
        "H": (hour, 2),
        "I": (clock, 2),
        "j": (yearday, 3),
        "k": (hour, 2),
        "l": (clock, 2),
        "m": (month, 2),
        "M": (minute, 2),
        "S": (second, 2),
        "u": (weekday + 1, 1),
        "U": ((yearday + 6 - (weekday + 1) % 7) // 7, 2),
        "V": (iso[1], 2),
        "w": ((weekday + 1) % 7, 1),
        "W": ((yearday + 6 - weekday) // 7, 2),
        "y": (year % 100, 2),
        "Y": (year, 4),
    }

    def fill(directive):
        flag, width, letter = directive.groups()
        if letter == "s":
            text = str((datetime.date(year, month, day).toordinal() - 719163) * 86400 + hour * 3600 + minute * 60 + second)
        elif letter in numbers:
            number, digits = numbers[letter]
            padding = " " if flag in ("_", "-") or flag != "0" and letter in "ekl" else "0"
            return str(number).rjust(max(int(width or 0), 0 if flag == "-" else digits), padding)
        elif letter in SHORTHANDS:
            text = strftime(SHORTHANDS[letter], moment)
        elif letter in words:
            text = words[letter]
        else:
            return directive.group()
        return (text.upper() if flag == "^" and letter != "P" else text).rjust(int(width or 0), "0" if flag == "0" else " ")

    return re.sub(r"%([-_0^]?)([0-9]{0,2})[EO]?(.)", fill, form)


time.strftime = strftime
