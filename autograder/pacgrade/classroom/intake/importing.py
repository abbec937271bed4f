"""Takes a download, or one student's file, into the ledger."""

import codecs
import hashlib
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

from pacgrade.classroom.folder.store import FILE, Store
from pacgrade.classroom.folder.written import OVERRIDES
from pacgrade.classroom.intake.ledger import Ledger, Upload, key_of
from pacgrade.lms import gradescope, listing, plain
from pacgrade.lms.downloads import Download, read_download
from pacgrade.lms.members import Member
from pacgrade.lms.uploads import Found, Origin, Submitter, System, as_text
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.submission.choice import without_release
from pacgrade.runtime.submission.entries import Entry, file_entry
from pacgrade.runtime.submission.upload import SOURCE_SUFFIXES, Contents, read_entries

MIN_CLASS_SIZE = 3  # below it, a download without any answer may yet be this assignment's


@dataclass
class Imported:
    system: System = System.PLAIN
    keys: set[str] = field(default_factory=set)  # of its uploads, new or not
    new: int = 0
    ignored: list[str] = field(default_factory=list)


class Importer:
    def __init__(self, ledger: Ledger, store: Store, bundle: Bundle) -> None:
        self._ledger = ledger
        self._store = store
        self._bundle = bundle
        self._number = ledger.last_import + 1
        self._answer_names = [
            name.encode() for task in bundle.frozen().tasks for name in task.names
        ]
        # Format 1 kept only the graded file, so these have other keys than the same uploads now.
        self._from_format_1 = {
            _without_contents(upload): upload.key
            for upload in ledger.uploads.values()
            if upload.from_format_1
        }
        self._by_place: dict[str, list[Upload]] = {}
        for upload in ledger.uploads.values():
            self._by_place.setdefault(upload.place, []).append(upload)

    def take(
        self,
        path: Path,
        student: str | None,
        own_files: Collection[Path],
        member_named: Callable[[str], Member | None] = lambda label: None,
    ) -> Imported:
        """With a `student`, all that is at the path is one upload of theirs."""
        label = student or plain.label_of(path.resolve().name + ("/" if path.is_dir() else ""))
        if not path.is_dir() and (student or not listing.is_zip(path)):
            if not student and not listing.may_hold_code(path.name):
                raise UserError(f"{path} is not a .py file, a notebook, an archive or a folder.")
            entries = [file_entry(_with_suffix(path) if student else path.name, path, path.stat())]
            return self._record_by_hand(path, label, member_named(label), entries)
        with listing.open_listing(path, own_files) as listed:
            entries, graded_folders = _without_graded_folders(listed)
            module, is_zip = self._bundle.assignment, listing.is_zip(path)
            download = read_download(
                entries, path.resolve().name, module, is_zip, partial(_cached_metadata, self._store)
            )
            if student and download.system is not System.PLAIN:
                raise UserError(f"{path} is a {download.system.value} download, not one upload.")
            depth = self._depth_of_one_answer(entries) if download.system is System.PLAIN else None
            member = member_named(label) if student or depth is not None else None
            if student or member or (is_zip and depth == 0):
                return self._record_by_hand(path, label, member, entries)
            download.ignored += graded_folders
            return self._record(path, download, by_hand=False)

    def _depth_of_one_answer(self, entries: list[Entry]) -> int | None:
        """Where the answer stands, if it has at most one other file, in its own folder."""
        paths = [entry.path for entry in entries if entry.path.lower().endswith(SOURCE_SUFFIXES)]
        own = without_release(Contents(dict.fromkeys(paths, b"")), self._bundle).sources
        folders = {PurePosixPath(path).parent for path in own}
        names = {PurePosixPath(path).name for path in own}
        answers = {f"{self._bundle.assignment}.py", f"{self._bundle.assignment}.ipynb"}
        if len(folders) == 1 and names & answers and len(names - answers) <= 1:
            return len(folders.pop().parts)
        return None

    def _record_by_hand(
        self, path: Path, label: str, member: Member | None, entries: list[Entry]
    ) -> Imported:
        known = member or Member()
        submitter = Submitter(label, known.name, known.email, known.student_number, known.canvas_id)
        found = Found(Origin(System.PLAIN, as_text(path.resolve().name), (submitter,)), entries)
        return self._record(path, Download(System.PLAIN, [found], []), by_hand=True)

    def _record(self, path: Path, download: Download, by_hand: bool) -> Imported:
        if not download.uploads:
            raise UserError(f"{path} holds no submission.")
        listing.check_size(path, download.uploads)
        had_uploads = bool(self._ledger.uploads)
        imported = Imported(download.system, ignored=download.ignored)
        with_answers, has_questions = 0, bool(self._bundle.frozen().questions)
        for found in download.uploads:
            contents = without_release(read_entries(found.entries, has_questions), self._bundle)
            code = b"".join(contents.sources.values())
            with_answers += any(name in code for name in self._answer_names)
            known = len(self._ledger.uploads)
            imported.keys.add(self._add(found, contents, by_hand))
            imported.new += len(self._ledger.uploads) - known
        if had_uploads and imported.new >= MIN_CLASS_SIZE and not with_answers:
            raise UserError(
                f"No submission in {path} answers a task of {self._bundle.assignment}, so it "
                "looks like another assignment's download. Nothing was added."
            )
        return imported

    def _add(self, found: Found, contents: Contents, by_hand: bool) -> str:
        key = key_of(found.origin, contents, by_hand)
        dates = [entry.modified for entry in found.entries if not entry.path.endswith("/")]
        file_date = max(dates, default=())
        if key not in self._ledger.uploads:
            key = self._key_without_notebooks(key, found.origin, contents) or key
        if key in self._ledger.uploads:
            self._ledger.see_again(key, file_date, found.origin.code_attachment)
            return key
        upload = Upload(key, found.origin, self._number, by_hand, file_date)
        upload = self._ledger.described(upload, contents)
        if by_hand and upload.lacks_code and not upload.documents:
            raise UserError(
                f"{upload.place} has no code, and would replace the student's. Nothing was added. "
                "Written answers are taken as PDF, Markdown or a notebook, if they have points."
            )
        if earlier := self._from_format_1.get(_without_contents(upload)):
            return earlier
        self._ledger.add(upload, contents)
        return key

    def _key_without_notebooks(self, key: str, origin: Origin, contents: Contents) -> str | None:
        """Format 2 kept only a notebook's name. That upload gains the code, and stays one."""
        for known in self._by_place.get(origin.place, []):
            if known.key_with_notebooks == key:
                return known.key
            is_its = key_of(known.origin, contents, known.by_hand) == key
            if is_its and self._ledger.lacks_only_notebooks(known.key, contents):
                self._ledger.forget(known.key)
                whole = replace(known, key_with_notebooks=key)
                self._ledger.add(self._ledger.described(whole, contents), contents)
                return known.key
        return None


def _with_suffix(path: Path) -> str:
    """The name of an attachment, which may have lost its suffix on the way."""
    if listing.may_hold_code(path.name) or path.suffix.lower() not in ("", ".txt", ".json"):
        return path.name
    with path.open("rb") as stream:
        is_json = stream.read(100).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")
    return f"{path.stem}.ipynb" if is_json else f"{path.stem}.py"


def _without_contents(upload: Upload) -> tuple[object, ...]:
    labels = sorted(each.label for each in upload.origin.submitters)
    return upload.origin.system, upload.place, upload.origin.submitted, *labels, upload.code


def _without_graded_folders(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Earlier output is never a submission. Also returns those folders."""
    paths = {entry.path for entry in entries}
    folders = [path.removesuffix(FILE) for path in sorted(paths) if path.endswith(f"/{FILE}")]
    graded = tuple(folder for folder in folders if folder + OVERRIDES in paths)
    kept = [
        entry
        for entry in entries
        if not entry.path.startswith(graded)
        and not (entry.path.endswith("/") and any(each.startswith(entry.path) for each in graded))
    ]
    return kept, list(map(as_text, graded))


def _cached_metadata(store: Store, entry: Entry) -> gradescope.Origins:
    """Parsing takes far longer than telling that the file is unchanged."""
    hasher = hashlib.sha256()
    if entry.is_regular and entry.size <= gradescope.MAX_METADATA_BYTES:
        try:
            with entry.open() as stream:
                while block := stream.read(2**20):
                    hasher.update(block)
        except Exception as error:
            raise UserError(f"{entry.path} cannot be read ({error}). Export it again.") from None
    known, stored = store.facts.get("metadata", ("", {}))
    if known == hasher.hexdigest():
        return {name: Origin.from_stored(origin) for name, origin in stored.items()}
    origins = gradescope.read_metadata(entry)
    stored = {name: asdict(origin) for name, origin in origins.items()}
    store.facts.put("metadata", [hasher.hexdigest(), stored])
    return origins
