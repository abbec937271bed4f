"""Lists a class's folder or zip, within limits. Nothing is unpacked to disk."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from pacgrade.lms.uploads import Found
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.submission.entries import Entry, folder_entries, is_clutter, zip_entries
from pacgrade.runtime.submission.upload import ARCHIVE_SUFFIXES, MAX_ARCHIVE_BYTES, SOURCE_SUFFIXES

MAX_FILES = 250_000
MAX_SUBMISSIONS = 10_000
MAX_BYTES = 10 * 2**30
MAX_LISTING_BYTES = 48 * 2**20

# What stands side by side in a folder. A folder's name ends with a slash, and its entries' paths
# start inside it; a file's one entry is itself.
Level = dict[str, list[Entry]]


def is_zip(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() == ".zip"


def may_hold_code(name: str) -> bool:
    return name.lower().endswith(("/", *SOURCE_SUFFIXES, *ARCHIVE_SUFFIXES))


def mostly_named(level: Level, pattern: re.Pattern[str]) -> bool:
    """A plain name can look like an LMS's by chance, so most must."""
    names = list(filter(may_hold_code, level)) or list(level)
    return 2 * sum(bool(pattern.fullmatch(name)) for name in names) > len(names)


@contextmanager
def open_listing(path: Path, leave_out: Collection[Path]) -> Iterator[list[Entry]]:
    """Of a folder or a zip. `leave_out` are the TA's own files, which may stand in it."""
    if path.is_dir():
        root = path.resolve()
        inside = [own.relative_to(root) for own in leave_out if root in own.parents]
        skipped = tuple(f"{own.as_posix()}/" for own in inside)
        # Or a folder that holds only the TA's files would be a student who handed in nothing.
        around = {f"{folder.as_posix()}/" for own in inside for folder in own.parents}
        entries = (
            entry
            for entry in folder_entries(path)
            if not f"{entry.path}/".startswith(skipped) and entry.path not in around
        )
        yield _bounded(path, entries)
        return
    with path.open("rb") as stream:
        try:
            listed = _bounded(path, zip_entries(stream, MAX_LISTING_BYTES))
        except UserError:
            raise
        except Exception as error:  # zipfile has a dozen ways to say that an archive is bad
            raise UserError(f"{path} cannot be read as a zip ({error}).") from None
        yield listed


def _bounded(path: Path, entries: Iterable[Entry]) -> list[Entry]:
    wanted = (entry for entry in entries if not is_clutter(entry.path.partition("/")[2]))
    listed = list(islice(wanted, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise _too_large(path, f"{MAX_FILES:,} files")
    return listed


def split(entries: Iterable[Entry]) -> Level:
    level: Level = {}
    for entry in entries:
        name, slash, rest = entry.path.removeprefix("./").partition("/")
        if name + slash and not is_clutter(name):
            inner = level.setdefault(name + slash, [])
            if rest or not slash:
                inner.append(entry._replace(path=rest or name))
    return dict(sorted(level.items()))


def check_size(path: Path, uploads: list[Found]) -> None:
    if len(uploads) > MAX_SUBMISSIONS:
        raise _too_large(path, f"{MAX_SUBMISSIONS:,} submissions")
    size = 0
    for upload in uploads:
        own_size = sum(entry.size for entry in upload.entries if may_hold_code(entry.path))
        size += min(own_size, MAX_ARCHIVE_BYTES)  # no more of one upload is ever read
    if size > MAX_BYTES:
        raise _too_large(path, f"{MAX_BYTES >> 30} GB of code and archives")


def _too_large(path: Path, limit: str) -> UserError:
    return UserError(f"{path} is past the limit of {limit}. Grade it in parts, into one --out.")
