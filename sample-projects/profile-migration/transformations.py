import hashlib

COUNTRIES = {
    "canada": "CA",
    "france": "FR",
    "germany": "DE",
    "japan": "JP",
    "portugal": "PT",
    "united states": "US",
}


def country_code(value):
    if not value:
        return None
    if value.upper() in COUNTRIES.values():
        return value.upper()
    if value.lower() not in COUNTRIES:
        raise ValueError("unknown country")
    return COUNTRIES[value.lower()]


def hashed_email(value):
    return hashlib.sha256(value.strip().lower().encode()).hexdigest()
