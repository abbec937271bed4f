"""Reads a time that an LMS wrote out in its user's language, if it can mean only one thing."""

import re
from datetime import datetime
from functools import cache
from typing import NamedTuple

_LANGUAGES = (
    "en de fr es pt it nl ca gl eu sv da nb fi et lv lt pl cs sk sl hr sr sr_Latn hu ro bg ru uk "
    "el tr he ar id vi zh zh_Hant ja ko"
)
_FILLERS = "at à a las às alle den del kl klo om um uhr uur 分 분"  # which CLDR keeps elsewhere
_CLOCK = re.compile(r"(?<![\d.])(\d\d?)(?:[:.]| ?h ?|[时時시] ?)(\d\d)(?::(\d\d))?(?![\d.]\d|\d)")
_WORD = re.compile(r"\d+[月월]|\d+[年년日일]?|[^\W\d_]+")


class _Language(NamedTuple):
    """Each name is spelt as by `_words`."""

    months: dict[str, int]
    weekdays: dict[str, int]
    added_hours: dict[str, int]  # by its AM or PM
    fillers: set[str]  # other words that its dates and times hold, such as "de"


class _Reading(NamedTuple):
    time: datetime
    is_certain: bool  # no other language need be tried


def read_translated(text: str) -> datetime | None:
    """Such as "Dienstag, 2. Dezember 2025, 10:37". The result has no zone."""
    clocks = list(_CLOCK.finditer(text))
    if len(clocks) != 1:
        return None
    clock = [int(part or 0) for part in clocks[0].groups()]
    words = _words(_CLOCK.sub(" ", text))
    times = set()
    for name in _LANGUAGES.split():
        if reading := _read_in(name, words, clock):
            if reading.is_certain:
                return reading.time
            times.add(reading.time)
    return times.pop() if len(times) == 1 else None


def _read_in(name: str, words: str, clock: list[int]) -> _Reading | None:
    language = _language(name)
    weekday, words = _take(language.weekdays, words)
    month, words = _take(language.months, words)
    added_hours, words = _take(language.added_hours, words)
    numbers = sorted(int(number) for number in re.findall(r"\d+", words))
    hour, minute, second = clock
    # A word that is not understood may be PM, a zone, or the sign of another language.
    is_understood = set(re.findall(r"[^\d\s年년日일]+", words)) <= language.fillers
    if not is_understood or month is None or len(numbers) != 2 or numbers[1] < 2000:
        return None
    if added_hours is not None and hour <= 12:
        hour = hour % 12 + added_hours
    try:
        time = datetime(numbers[1], month, numbers[0], hour, minute, second)
    except ValueError:
        return None
    if weekday not in (None, time.weekday()):
        return None
    return _Reading(time, weekday is not None or name == "en")


def _take(names: dict[str, int], words: str) -> tuple[int | None, str]:
    """The value of the first name among the words, and the other words."""
    for name, value in names.items():
        if name in words:
            return value, words.replace(name, " ", 1)
    return None, words


def _words(text: str) -> str:
    """With a space on both sides of each, so that a search finds only whole ones."""
    return f" {' '.join(word.lstrip('0') for word in _WORD.findall(text.casefold()))} "


@cache
def _language(name: str) -> _Language:
    from babel import Locale

    locale = Locale.parse(name)
    months: dict[str, int] = {}
    weekdays: dict[str, int] = {}
    for context in "format", "stand-alone":
        weekdays |= {day: number for number, day in locale.days[context]["wide"].items()}
        for width in "wide", "abbreviated":
            months |= {month: number for number, month in locale.months[context][width].items()}
    if name == "en":
        months["Sept"] = 9
    weekdays |= {day.removesuffix("-feira"): number for day, number in weekdays.items()}
    periods = locale.day_periods["format"]["abbreviated"]
    added_hours = {"am": 0, "pm": 12, "a.m.": 0, "p.m.": 12}
    added_hours |= {periods.get("am", "am"): 0, periods.get("pm", "pm"): 12}
    patterns = [locale.date_formats["full"].pattern, locale.date_formats["long"].pattern]
    patterns += [locale.time_formats["short"].pattern, str(locale.datetime_formats["full"])]
    literals = [text for each in patterns for text in re.findall(r"'[^']*'|[^\x00-\x7f]+", each)]
    return _Language(
        months=_longest_first(months),
        weekdays=_longest_first(weekdays),
        added_hours=_longest_first(added_hours),
        fillers=set(_words(" ".join([*literals, _FILLERS])).split()),
    )


def _longest_first(names: dict[str, int]) -> dict[str, int]:
    return {_words(name): names[name] for name in sorted(names, key=len, reverse=True)}
