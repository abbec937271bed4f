"""Tells which system a download is from, and has that system's module read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pacgrade.lms import (
    blackboard,
    brightspace,
    canvas,
    github_classroom,
    gradescope,
    moodle,
    plain,
)
from pacgrade.lms.listing import Level, may_hold_code, split
from pacgrade.lms.uploads import Found, System, as_text
from pacgrade.runtime.submission.entries import Entry

MAX_WRAPPERS = 3
# Those that names alone tell, with the loosest pattern last.
_BY_NAMES = {
    System.MOODLE: (moodle.is_download, moodle.take_uploads),
    System.BRIGHTSPACE: (brightspace.is_download, brightspace.take_uploads),
    System.BLACKBOARD: (blackboard.is_download, blackboard.take_uploads),
    System.CANVAS: (canvas.is_download, canvas.take_uploads),
}


@dataclass
class Download:
    system: System
    uploads: list[Found]
    ignored: list[str]  # names that were not taken for submissions


def read_download(
    entries: list[Entry],
    name: str,
    module: str,
    zipped: bool,
    read_metadata: Callable[[Entry], gradescope.Origins] = gradescope.read_metadata,
) -> Download:
    """`name` is that of the folder or zip."""
    level, folder, beside = _unwrap(split(entries), name, module, zipped)
    system = _system_of(level, folder)
    # Each system takes its own entries out of `level`. The TA may have added others.
    uploads: list[Found] = []
    if system is System.GRADESCOPE:
        (metadata,) = level.pop(gradescope.METADATA)
        uploads += gradescope.take_uploads(level, read_metadata(metadata))
    elif system is System.GITHUB:
        uploads += github_classroom.take_uploads(level, folder)
    elif system in _BY_NAMES:
        _, take_uploads = _BY_NAMES[system]
        uploads += take_uploads(level)
    others, ignored = plain.read_download(level, beside_an_export=system is not System.PLAIN)
    return Download(system, uploads + others, beside + ignored)


def _system_of(level: Level, folder: str) -> System:
    if gradescope.is_download(level):
        return System.GRADESCOPE
    for system, (is_download, _) in _BY_NAMES.items():
        if is_download(level):
            return system
    return System.GITHUB if github_classroom.is_download(level, folder) else System.PLAIN


def _unwrap(outermost: Level, name: str, module: str, zipped: bool) -> tuple[Level, str, list[str]]:
    """Steps into the folders that exporting or zipping puts round a class.

    Also returns the name of the last one, and the names of the files beside those folders.
    """
    level, folder = outermost, name
    beside: list[str] = []
    for _ in range(MAX_WRAPPERS):
        names = list(filter(may_hold_code, level))
        is_wrapped = len(names) == 1 and names[0].endswith("/")
        if not is_wrapped or _system_of(level, folder) is not System.PLAIN:
            break
        beside += [as_text(each) for each in level if each != names[0]]
        level, folder = split(level[names[0]]), names[0]
    names = list(filter(may_hold_code, level))
    answer = re.compile(rf"{module}[\W\d_]*\.(py|ipynb)")
    is_one_students = any(answer.fullmatch(each.lower()) for each in names)
    is_export = _system_of(level, folder) is not System.PLAIN
    if is_export or (zipped and len(names) > 1 and not is_one_students):
        return level, folder, beside
    return outermost, name, []
