"""Reads the Python files of one student's upload into memory, within limits.

Whatever grading does not need (environments, links, data) is left unread, and costs nothing.
"""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import IO

from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.submission import cells
from pacgrade.runtime.submission.entries import (
    Entry,
    file_entry,
    folder_entries,
    is_clutter,
    tar_entries,
    zip_entries,
)
from pacgrade.runtime.submission.notebook import code_in, is_renamed_notebook

MAX_ENTRIES = 100_000
MAX_SOURCES = 2000
MAX_SOURCE_BYTES = 2**20  # of code
MAX_FILE_BYTES = 100 * 2**20  # with a notebook's outputs and images
MAX_ALL_SOURCE_BYTES = 50 * 2**20
MAX_ARCHIVE_BYTES = 500 * 2**20
MAX_ARCHIVE_DEPTH = 2
MAX_OTHER_NAMES = 100
MAX_DOCUMENT_BYTES = 50 * 2**20  # of all together

SOURCE_SUFFIXES = (".py", ".py.txt", *cells.SUFFIXES)  # Notepad and some mail programs add .txt
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz")
DOCUMENT_SUFFIXES = (".md", ".pdf", *cells.SUFFIXES)
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta/history")
_ENVIRONMENT_FOLDERS = ("bin", "include", "lib", "lib64", "share", "Lib", "Library", "Scripts")


@dataclass
class Contents:
    sources: dict[str, bytes] = field(default_factory=dict)  # the code of each file and notebook
    others: list[str] = field(default_factory=list)  # the first few of the other files' paths
    unread: dict[str, str] = field(default_factory=dict)  # by path: why, if it might hold code
    documents: dict[str, bytes] = field(default_factory=dict)  # written answers, if asked for
    refusal: str = ""  # why none of it can be used


class _PastLimit(Exception):
    pass


def read_upload(path: Path) -> Contents:
    """A folder, an archive or a lone file."""
    if path.is_dir():
        return read_entries(folder_entries(path))
    return read_entries([file_entry(path.name, path, path.stat())])


def read_entries(entries: Iterable[Entry], with_documents: bool = False) -> Contents:
    reader = _Reader(MAX_DOCUMENT_BYTES if with_documents else 0)
    try:
        reader.read(entries, "", 0)
    except _PastLimit as error:
        return Contents(refusal=f"{printable(str(error))}. Hand in the .py file by itself.")
    return reader.contents


class _Reader:
    def __init__(self, document_bytes: int) -> None:
        self.document_bytes_left = document_bytes
        self.contents = Contents()
        self.entries_left = MAX_ENTRIES
        self.source_bytes_left = MAX_ALL_SOURCE_BYTES
        self.archive_bytes_left = self.file_bytes_left = MAX_ARCHIVE_BYTES

    def read(self, entries: Iterable[Entry], prefix: str, depth: int) -> None:
        listed = list(islice(entries, self.entries_left + 1))
        if len(listed) > self.entries_left:
            raise _PastLimit(f"The upload is past the limit of {MAX_ENTRIES:,} files")
        self.entries_left -= len(listed)
        environments = _environment_folders(listed)
        for entry in sorted(listed, key=lambda entry: entry.path):
            path = prefix + entry.path.removeprefix("./")
            if ".." in entry.path.split("/") or PureWindowsPath(entry.path).anchor:
                raise _PastLimit(f"{path[:200]} points outside the upload")
            if is_clutter(entry.path) or path.endswith("/") or entry.path.startswith(environments):
                continue
            try:
                self._read_file(entry, path, depth)
            except _PastLimit:
                raise
            except Exception as error:  # an archive has a dozen ways to be bad
                self.contents.unread[path] = f"cannot be read ({error})"

    def _read_file(self, entry: Entry, path: str, depth: int) -> None:
        is_source = path.lower().endswith(SOURCE_SUFFIXES)
        if not is_source and not path.lower().endswith(ARCHIVE_SUFFIXES):
            if len(self.contents.others) < MAX_OTHER_NAMES:
                self.contents.others.append(path)
            self._keep_if_document(entry, path)
        elif not entry.is_regular:
            self.contents.unread[path] = "is a link, a special file or unusually compressed"
        elif is_source:
            self._keep_if_document(entry, path)
            self._read_source(entry, path)
        elif depth == MAX_ARCHIVE_DEPTH:
            self.contents.unread[path] = f"is an archive nested more than {MAX_ARCHIVE_DEPTH} deep"
        else:
            self._read_archive(entry, path, depth)

    def _keep_if_document(self, entry: Entry, path: str) -> None:
        is_document = path.lower().endswith(DOCUMENT_SUFFIXES) and not path.endswith("README.md")
        if is_document and entry.is_regular and 0 < entry.size <= self.document_bytes_left:
            self.document_bytes_left -= entry.size
            with entry.open() as stream:
                self.contents.documents[path] = stream.read(entry.size)

    def _read_source(self, entry: Entry, path: str) -> None:
        if entry.size > min(MAX_FILE_BYTES, self.file_bytes_left):
            self.contents.unread[path] = (
                f"is past the limit of {MAX_FILE_BYTES >> 20} MB for a file with its outputs, or "
                f"of {MAX_ARCHIVE_BYTES >> 20} MB for all"
            )
            return
        self.file_bytes_left -= entry.size
        with entry.open() as stream:
            data = stream.read(entry.size)
        if not cells.is_notebook(path) and is_renamed_notebook(data):
            path += ".ipynb"
        code = code_in(path, data)
        if len(code) > MAX_SOURCE_BYTES:
            self.contents.unread[path] = f"is larger than the limit of {MAX_SOURCE_BYTES >> 20} MB"
            return
        self.source_bytes_left -= len(code)
        if self.source_bytes_left < 0 or len(self.contents.sources) == MAX_SOURCES:
            raise _PastLimit(
                f"The upload is past the limit of {MAX_SOURCES:,} Python files, or of "
                f"{MAX_ALL_SOURCE_BYTES >> 20} MB of them"
            )
        self.contents.sources[path] = code

    def _read_archive(self, entry: Entry, path: str, depth: int) -> None:
        """It counts as a folder, so that files beside it win."""
        import gzip
        import tempfile

        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(entry.open())
            if path.lower().endswith("gz"):
                stream = stack.enter_context(gzip.open(stream))  # type: ignore[arg-type]
            # A copy, since seeking inside another archive means inflating that again.
            copy = stack.enter_context(tempfile.TemporaryFile())
            while block := stream.read(2**20):
                self.archive_bytes_left -= len(block)
                if self.archive_bytes_left < 0:
                    raise ValueError(f"it is past the limit of {MAX_ARCHIVE_BYTES >> 20} MB")
                copy.write(block)
            copy.seek(0)
            entries = zip_entries(copy) if path.lower().endswith(".zip") else tar_entries(copy)
            self.read(entries, f"{path}/", depth + 1)


def _environment_folders(entries: list[Entry]) -> tuple[str, ...]:
    """Those of virtual environments, whatever they are called."""
    roots = [
        entry.path.removesuffix(marker)
        for entry in entries
        for marker in _ENVIRONMENT_MARKERS
        if entry.path.endswith(marker)
    ]
    return tuple(f"{root}{folder}/" for root in roots[:20] for folder in _ENVIRONMENT_FOLDERS)
