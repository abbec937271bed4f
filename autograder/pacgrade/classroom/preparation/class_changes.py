"""What a run is asked to change in the class: its uploads, and who is in it."""

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.importing import Imported, Importer
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.marks.membership import Membership
from pacgrade.classroom.preparation.request import Request
from pacgrade.classroom.settings import Settings
from pacgrade.lms import plain
from pacgrade.lms.members import Member
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle


class ClassChanges:
    def __init__(
        self, request: Request, settings: Settings, bundle: Bundle, store: Store, ledger: Ledger
    ) -> None:
        self._request = request
        self._settings = settings
        self._bundle = bundle
        self._store = store
        self._ledger = ledger
        self.membership = Membership(store, settings.roster)

    def apply(self) -> Imported | None:
        self._forget()
        imported = self._import()
        self._remove_and_restore()
        return imported

    def class_list(self, with_former: bool = False) -> ClassList:
        uploads, roster = self._ledger.uploads.values(), self.membership.roster(with_former)
        return ClassList(uploads, roster, self._bundle.assignment)

    def _remove_and_restore(self) -> None:
        for text in self._request.restore:
            class_list = self.class_list()
            row = class_list.find(text, "--restore")
            self.membership.restore(row, class_list.rows)
        if self._request.remove:
            class_list = self.class_list(with_former=True)
            for text in self._request.remove:
                self.membership.remove(class_list.find(text, "--remove"))

    def _forget(self) -> None:
        """A group's upload stays while any other member has it."""
        if not self._request.forget:
            return
        class_list = self.class_list()
        named = [class_list.find(text, "--forget") for text in self._request.forget]
        kept = {each.key for row in class_list.rows if row not in named for each in row.attempts}
        for key in {each.key for row in named for each in row.attempts} - kept:
            self._ledger.forget(key)

    def _import(self) -> Imported | None:
        request = self._request
        if not request.submissions:
            if not self._ledger.last_import:
                raise UserError(f"{request.out} has no submissions yet. Name the download.")
            return None
        if request.student:
            self._check_student(request.student)
        own_files = [
            path.resolve() for path in (request.autograder, request.out, *self._settings.paths)
        ]
        importer = Importer(self._ledger, self._store, self._bundle)
        return importer.take(request.submissions, request.student, own_files, self._member_named)

    def _member_named(self, label: str) -> Member | None:
        fits = [row for row in self.class_list().fitting(label) if row.is_known]
        return fits[0].member if len(fits) == 1 else None

    def _check_student(self, text: str) -> None:
        """Without a roster, a name that nobody has yet is a new student's."""
        class_list = self.class_list()
        if plain.names_nobody(text, self._bundle.assignment):
            raise UserError(f"--student: {text} is a file's name. Give an email, an id or a name.")
        if self._settings.roster or class_list.fitting(text):
            class_list.find(text, "--student")
