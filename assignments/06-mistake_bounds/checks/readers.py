"""A reader that names the part of an answer that has the wrong shape."""

from typing import Any

from pacgrade.kit import Wrong, show


def as_part(value: Any, what: str, length: int | None = None) -> tuple[Any, ...]:
    """A list within the answer. `what` names it, and starts the sentence."""
    if not isinstance(value, tuple):
        raise Wrong(f"{what} should be a list, not {show(value, 80)}.")
    if length not in (None, len(value)):
        raise Wrong(f"{what} should have {length} item(s), not {len(value)}.")
    return value
