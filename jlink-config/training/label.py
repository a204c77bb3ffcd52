import hashlib
import re
from datetime import datetime

SIZES = {"tent": "large", "rope": "small"}


def digits(text):
    return re.sub(r"\D", "", text)


def transform(input, metadata, args):
    if not input["Item"]:
        return None
    record = {"id": int(input["Order"]), "number": digits(input["Item"])}
    record["key"] = hashlib.sha256(input["Shop"].strip().lower().encode()).hexdigest()
    record["size"] = SIZES.get(input["Item"], "other")
    record["tags"] = [part.strip() for part in input["Shop"].split("/")]
    record["month"] = datetime.strptime("2026-03-0" + input["Order"], "%Y-%m-%d").strftime("%Y-%m")
    record["label"] = f"{input['Currency']}:{input['Item'].upper()}"
    return record
