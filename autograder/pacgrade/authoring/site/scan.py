"""Looks through a site, and whatever else is in its folder, for what must not be public."""

import html
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import VariantSource, variant_sources
from pacgrade.authoring.packaging.destination import AUTOGRADER, DEALT, KEY
from pacgrade.authoring.packaging.leaks import reference_code_in
from pacgrade.authoring.packaging.zips import Files
from pacgrade.authoring.site.build_folder import LINKS
from pacgrade.runtime.errors import UserError

LARGEST_TEXT = 20_000_000  # bytes; larger files are known by their names only
_STAFF_FILES = {AUTOGRADER, DEALT, KEY, LINKS, "key.md", "reference.py", "reference.txt"}
_STAFF_FILES |= {"grades.csv", "grades.xlsx", "overrides.csv", "state.sqlite"}
_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")


def check_apart(site: Path, course: Course, build: Path, roster: Path | None) -> None:
    """No secret is within the site, and the site is not where the course or a build looks."""
    root = site.resolve()
    secrets = {"the course": course.root, "the build folder": build, "the roster": roster}
    for what, path in secrets.items():
        if path and path.resolve().is_relative_to(root):
            raise UserError(f"{site} would give away {what}, {path}. Choose another --out.")
    taken = [course.root / "assignments", course.root / "solutions", *course.libraries]
    for folder in [*taken, *(build / name for name in course.folders())]:
        if root.is_relative_to(folder.resolve()):
            raise UserError(f"{site} is within {folder}. Choose another --out.")


class Scanner:
    """The build has scanned each student.zip. This is for all else that the site gives out."""

    def __init__(self, others_files: Iterable[Path]) -> None:
        self._paths = list(others_files)
        self._texts = {
            name: _text(name, data)
            for path in self._paths
            if not path.is_symlink()
            for name, data in _contents(path)
        }

    def secrets(self, course: Course, emails: Collection[str]) -> Iterator[str]:
        """In the files that pacgrade did not write, of any assignment, published or not."""
        for path in filter(Path.is_symlink, self._paths):
            yield f"{path} is a link, and could give away anything. Remove it."
        for name, text in self._texts.items():
            if PurePosixPath(name).name.lower() in _STAFF_FILES:
                yield f"{name} is for staff only. Move it out of the site."
            elif "@" in text and any(each.lower() in emails for each in _EMAIL.findall(text)):
                yield f"{name} holds an address from the roster. Move it out of the site."
        if any(self._texts.values()):
            for source in _textbooks(course):
                yield from reference_code_in(source, self._texts)

    def solutions(self, source: VariantSource, pages: Files) -> Iterator[str]:
        """Of one variant, in those files and in the site's own pages."""
        texts = {name: _text(name, page) for name, page in pages.items()}
        return reference_code_in(source, self._texts | texts)


def _textbooks(course: Course) -> Iterator[VariantSource]:
    for name in course.folders():
        try:
            source = variant_sources(course.assignments([name])[0], 0, "")[0]
            _ = source.reference, source.stub
        except UserError:
            continue  # an unfinished assignment must not hold up the others
        yield source


def _contents(path: Path) -> Iterator[tuple[str, bytes]]:
    """The file and, if it is a zip (as a workbook is), each file in it."""
    is_small = path.is_file() and path.stat().st_size <= LARGEST_TEXT
    is_zip = path.is_file() and zipfile.is_zipfile(path)
    yield path.as_posix(), path.read_bytes() if is_small and not is_zip else b""
    if is_zip:
        yield from _members(path.as_posix(), path)


def _members(name: str, file: Path) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(file) as archive:
            for info in archive.infolist():
                data = archive.read(info) if info.file_size <= LARGEST_TEXT else b""
                yield f"{name}/{info.filename}", data
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError) as error:
        raise UserError(f"{name} cannot be looked through ({error}). Move it out.") from None


def _text(name: str, data: bytes) -> str:
    is_utf_16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = data.decode("utf-16" if is_utf_16 else "utf-8", "ignore")
    if name.endswith(".ipynb"):
        try:
            return "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
        except (ValueError, KeyError, TypeError):
            return text
    if name.endswith((".html", ".htm")):
        # Highlighted code is cut up by tags, and an address may be within one.
        return html.unescape(re.sub(r"<[^<>@]*>", "", text))
    return text
