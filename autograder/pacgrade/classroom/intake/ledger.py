"""Every upload that the folder has seen. An entry goes only if staff say so."""

import base64
from dataclasses import asdict, dataclass, replace
from typing import Any

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.store import Store
from pacgrade.lms.uploads import Origin, System
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.upgrade import upgrade
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.choice import Refused, choose
from pacgrade.runtime.submission.compiled import reachable
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.submission.upload import DOCUMENT_SUFFIXES, Contents

_WRITING = (*DOCUMENT_SUFFIXES, ".doc", ".docx", ".odt", ".tex", ".jpg", ".jpeg", ".png", ".heic")


@dataclass(frozen=True)
class Upload:
    key: str  # a digest of its origin and contents
    origin: Origin
    import_number: int  # which of the folder's imports first brought it
    by_hand: bool = False  # staff added it alone
    file_date: tuple[int, ...] = ()  # the latest it was seen with: a guide where there is no time
    code: str = ""  # a digest of the file to grade and its helpers; "" if there is none
    declared_variant: str = ""
    documents: tuple[str, ...] = ()  # the paths of its written answers
    from_format_1: bool = False
    key_with_notebooks: str = ""  # what its key would be, if it gained their code later
    lacks_code: bool = False  # it holds documents, and nothing that could be the file to grade

    @property
    def place(self) -> str:
        return self.origin.place

    @property
    def is_only_documents(self) -> bool:
        """Staff added written answers alone, which is not another attempt at the code."""
        return self.by_hand and bool(self.documents) and not self.code

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Upload":
        fields = upgrade(cls, stored)
        fields["origin"] = Origin.from_stored(fields["origin"])
        fields["file_date"] = tuple(fields["file_date"])
        fields["documents"] = tuple(fields["documents"])
        return cls(**fields)


def key_of(origin: Origin, contents: Contents, by_hand: bool) -> str:
    # The other clues of a plain upload come from the roster, which may change.
    is_plain = origin.system is System.PLAIN
    # Keys are stored, so they cover only the clues that format 2 had. The label has any later one.
    submitters = [
        x.label
        if is_plain
        else [x.label, x.name, x.email, x.student_number, x.canvas_id, x.moodle_number]
        for x in origin.submitters
    ]
    about = [origin.system.value, origin.place, origin.submitted, origin.preferred_to, submitters]
    return digest(about, by_hand, list(vars(contents).values()))


def _lacks_code(contents: Contents) -> bool:
    """A notebook may hold only text."""
    lines = (line.strip() for source in contents.sources.values() for line in source.splitlines())
    if contents.unread or any(line and not line.startswith(b"#") for line in lines):
        return False
    return any(path.lower().endswith(_WRITING) for path in [*contents.others, *contents.sources])


def stored_contents(store: Store, key: str) -> Contents:
    """Without its documents."""
    fields = upgrade(Contents, store.contents.get(key))
    fields["sources"] = {path: text.encode("latin-1") for path, text in fields["sources"].items()}
    return Contents(**fields)


class Ledger:
    def __init__(self, store: Store, bundle: Bundle) -> None:
        self._store = store
        self._bundle = bundle
        stored = map(store.ledger.get, store.ledger.names())
        self.uploads = {upload.key: upload for upload in map(Upload.from_stored, stored)}

    @property
    def last_import(self) -> int:
        return int(self._store.facts.get("last import", 0))

    def described(self, upload: Upload, contents: Contents) -> Upload:
        """With what its file to grade says."""
        upload = replace(
            upload, documents=tuple(contents.documents), lacks_code=_lacks_code(contents)
        )
        submission = self._choose(contents)
        if isinstance(submission, str):
            return upload
        code = digest(submission.source, sorted(submission.helpers.items()))
        return replace(upload, code=code, declared_variant=submission.declared_variant)

    def add(self, upload: Upload, contents: Contents) -> None:
        # Latin-1 carries any bytes through JSON.
        sources = {path: source.decode("latin-1") for path, source in contents.sources.items()}
        self._store.contents.put(
            upload.key, {**vars(contents), "sources": sources, "documents": {}}
        )
        if contents.documents:
            encoded = {
                path: base64.b64encode(data).decode() for path, data in contents.documents.items()
            }
            self._store.documents.put(upload.key, encoded)
        self._store.ledger.put(upload.key, asdict(upload))
        self._store.facts.put("last import", max(self.last_import, upload.import_number))
        self.uploads[upload.key] = upload

    def see_again(self, key: str, file_date: tuple[int, ...], code_attachment: str) -> None:
        """A student may go back to a file that they had handed in before."""
        known = self.uploads[key]
        origin = replace(known.origin, code_attachment=code_attachment)  # format 2 had none
        self.uploads[key] = replace(known, file_date=max(file_date, known.file_date), origin=origin)
        if self.uploads[key] != known:
            self._store.ledger.put(key, asdict(self.uploads[key]))

    def lacks_only_notebooks(self, key: str, contents: Contents) -> bool:
        """Whether it is these contents as format 2 read them, with notebooks among other files."""
        stored = stored_contents(self._store, key)
        scripts = {path: code for path, code in contents.sources.items() if not is_notebook(path)}
        notebooks = contents.sources.keys() - scripts
        if not notebooks or stored.sources != scripts or not notebooks <= set(stored.others):
            return False
        documents = self.uploads[key].documents
        return all(self.document(key, path) == contents.documents.get(path) for path in documents)

    def forget(self, key: str) -> None:
        self._store.forget(key)
        del self.uploads[key]

    def document(self, key: str, path: str) -> bytes:
        return base64.b64decode(self._store.documents.get(key)[path])

    def submission(self, key: str) -> Submission | str:
        """The file to grade, or the reason why there is none."""
        return self._choose(stored_contents(self._store, key))

    def _choose(self, contents: Contents) -> Submission | str:
        try:
            submission = choose(contents, self._bundle)
        except Refused as refusal:
            return str(refusal)
        submission.helpers = reachable(submission.source, submission.helpers)
        return submission
