"""The built-in functions of convertfields. A user's code may define any of them again."""

import json
from datetime import datetime


def transform_date(value):
    if value is None or value == "":
        return None
    return str(datetime.strptime(str(value).strip(), "%m/%d/%Y"))


def transform_plural(value):
    if value is None or value == "":
        return []
    if isinstance(value, str):
        return json.loads(value)
    return value


def transform_password(value):
    if value is None or value == "":
        return None
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            return json.loads(value)
        except ValueError:
            pass
    return value


def transform_boolean(value):
    if value is None or value == "":
        return None
    word = str(value).strip().lower()
    if word not in ("true", "t", "1", "false", "f", "0"):
        raise ValueError(f"'{value}' is neither true nor false")
    return word in ("true", "t", "1")


def transform_gender(value):
    if value is None or value == "":
        return None
    words = {"m": "male", "male": "male", "f": "female", "female": "female", "o": "other", "other": "other"}
    return words.get(str(value).strip().lower(), "not specified")


def transform_number(value):
    if value is None or value == "":
        return None
    return float(value)
