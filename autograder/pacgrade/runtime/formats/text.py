"""Small helpers for text that people will read."""

import re
from collections.abc import Sequence

MAX_TEXT = 2000


def printable(text: str) -> str:
    return without_controls(text[:MAX_TEXT])


def without_controls(text: str) -> str:
    """Student text with nothing that could steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def counted(number: int, noun: str) -> str:
    """Such as "1 day" or "1,200 students"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def first_few(names: Sequence[str], most: int = 5) -> str:
    listed = ", ".join(names[:most])
    return listed if len(names) <= most else f"{listed} and {len(names) - most:,} more"
