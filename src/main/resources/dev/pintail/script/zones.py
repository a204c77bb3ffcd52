"""The standard library's zoneinfo reads files, which code may not. This one asks Java's rules, through the class Zones."""


def install_zoneinfo(host):
    import datetime
    import functools
    import types

    class ZoneInfoNotFoundError(KeyError):
        pass

    def ask(key, moment, side):
        answer = host(json.dumps(["zone", key, moment.replace(tzinfo=None, microsecond=0).isoformat(), side]))
        if answer[0] != " ":
            raise ZoneInfoNotFoundError(f"No time zone found with key {key}")
        offset, saving, fold = json.loads(answer)
        return datetime.timedelta(seconds=offset), datetime.timedelta(seconds=saving), fold

    class ZoneInfo(datetime.tzinfo):
        # Datetimes subtract by their clocks if their zones are one object, so a key has one.
        @functools.cache
        def __new__(cls, key):
            ask(key, datetime.datetime(2000, 1, 1), "utc")
            zone = super().__new__(cls)
            zone.key = key
            return zone

        def utcoffset(self, moment):
            return moment and ask(self.key, moment, moment.fold)[0]

        def dst(self, moment):
            return moment and ask(self.key, moment, moment.fold)[1]

        def tzname(self, moment):
            raise ValueError("a zone's short name is not known here; use its key or its offset")

        def fromutc(self, moment):
            offset, _, fold = ask(self.key, moment, "utc")
            return (moment + offset).replace(fold=fold)

        def __str__(self):
            return self.key

        def __repr__(self):
            return f"zoneinfo.ZoneInfo(key={self.key!r})"

    module = sys.modules["zoneinfo"] = types.ModuleType("zoneinfo")
    module.ZoneInfo, module.ZoneInfoNotFoundError = ZoneInfo, ZoneInfoNotFoundError


mends["zoneinfo"] = install_zoneinfo
