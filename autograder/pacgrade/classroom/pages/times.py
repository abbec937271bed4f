"""Times as a person would say them."""

from datetime import datetime, timedelta, tzinfo

from pacgrade.runtime.formats.text import counted

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def spoken_time(time: datetime, zone: tzinfo | None) -> str:
    """Such as "Mon 1 Feb 2027, 23:59 EST". Without a zone, the time keeps its own offset."""
    local = time.astimezone(zone) if zone else time
    clock = f"{local:%H:%M:%S}" if local.second else f"{local:%H:%M}"
    return f"{local:%a} {local.day} {local:%b %Y}, {clock} {local.tzname()}"


def spoken_duration(duration: timedelta) -> str:
    """In its two largest units, so that one just past a whole day never reads as a whole day."""
    seconds, parts = int(duration.total_seconds()), []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "under a second"
