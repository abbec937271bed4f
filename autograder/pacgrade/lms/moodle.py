"""Moodle: its download of submissions, what its worksheet says of them, and feedback files."""

import re
from collections.abc import Iterator

from pacgrade.lms.listing import Level
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text
from pacgrade.runtime.submission.entries import Entry

# Only the default group has no number.
_ENTRY = re.compile(
    r"(?P<label>(?P<name>.+?)(?:_(?P<number>\d+))?)"
    r"_assignsubmission_(?:file|onlinetext)_?(?P<file>[^/]*)/?"
)


def is_download(level: Level) -> bool:
    return any(map(_ENTRY.fullmatch, level))


def take_uploads(level: Level) -> Iterator[Found]:
    """Removes them from `level`."""
    by_label: dict[str, list[re.Match[str]]] = {}
    for found in filter(None, map(_ENTRY.fullmatch, level)):
        by_label.setdefault(found["label"], []).append(found)
    for matches in by_label.values():
        entries: list[Entry] = []
        for found in matches:
            own = level.pop(found.string)
            is_folder = found.string.endswith("/")
            entries += own if is_folder else [own[0]._replace(path=found["file"])]
        first = matches[0]
        label, name = as_text(first["label"]), as_text(first["name"])
        submitter = Submitter(label, name, moodle_number=first["number"] or "")
        yield Found(Origin(System.MOODLE, as_text(first.string), (submitter,)), entries)


def feedback_name(name: str, number: str) -> str:
    """Moodle goes by the number. It is a participant's, or in a group assignment a group's."""
    if not number:
        return ""
    words = re.sub(r"[_/\\:\s]+", " ", name).strip(". ~") or "Participant"
    return f"{words}_{number}_assignsubmission_file_/feedback.html"
