"""Reads all of a run's input. If any of it is bad, the folder stays as it was."""

from dataclasses import dataclass, field
from pathlib import Path

from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.handback.lms_files import LmsFiles
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.importing import Imported, Importer
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.marks.lateness import Lateness, lateness_of
from pacgrade.classroom.marks.override_files import override_rows
from pacgrade.classroom.marks.overrides import Overrides
from pacgrade.classroom.marks.placement import Placement, placements_of
from pacgrade.classroom.marks.worksheet_doubts import worksheet_doubts
from pacgrade.classroom.migration import migrate
from pacgrade.classroom.notices import import_notices, settings_notices
from pacgrade.classroom.outputs import Outputs
from pacgrade.classroom.pages.feedback import student_files
from pacgrade.classroom.pages.written_answers import answer_files
from pacgrade.classroom.running.plan import Plan
from pacgrade.classroom.settings import GivenSettings, load_settings
from pacgrade.lms import plain
from pacgrade.lms.roster import Member
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle


@dataclass(kw_only=True)
class Request:
    """What one `pacgrade grade` asks for."""

    autograder: Path
    submissions: Path | None
    out: Path
    course: Path = Path()
    settings: GivenSettings = field(default_factory=GivenSettings)
    student: str | None = None
    forget: tuple[str, ...] = ()
    jobs: int | None = None
    scheduler: str | None = None
    unconfined: bool = False
    show_hidden: bool = False
    rerun: bool = False


class Preparation:
    """Nothing that it does to the store is committed."""

    def __init__(self, request: Request, bundle: Bundle, store: Store) -> None:
        self._request = request
        self._bundle = bundle
        self._store = store
        self._ledger = Ledger(store, bundle)
        self._files = WrittenFiles(request.out, store)
        migrate(store, self._ledger, self._files)
        self.settings = load_settings(request.settings, bundle, store)
        self.notices: list[str] = []

    def outputs(self) -> Outputs:
        request, settings, frozen = self._request, self.settings, self._bundle.frozen()
        import_before = self._ledger.last_import
        self._forget()
        imported = self._import()
        class_list = self._class_list()
        # Overrides that come with a folder's first import were made in view of it.
        overrides = self._overrides(class_list, import_before or self._ledger.last_import)
        placements = placements_of(class_list, overrides, has_roster=bool(settings.roster))
        pages = [name for placement in placements for name in student_files(placement.row.student)]
        pages += [name for placement in placements for name in answer_files(placement)]
        self._files.check_ours([*written.CLASS_FILES, *pages])
        lms_files = LmsFiles(settings, frozen, self._ledger)
        if imported:
            self.notices += import_notices(imported, placements)
        self.notices += [*settings_notices(settings), *lms_files.notices()]
        given = [
            placement for placement in placements if not imported or _is_among(placement, imported)
        ]
        return Outputs(
            bundle=self._bundle,
            store=self._store,
            ledger=self._ledger,
            files=self._files,
            plan=self._plan(placements, given),
            placements=placements,
            lateness=self._lateness(placements),
            names=overrides.names,
            lms_files=lms_files,
            shown_hidden={placement.row.student for placement in given if request.show_hidden},
        )

    def _class_list(self) -> ClassList:
        uploads = self._ledger.uploads.values()
        return ClassList(uploads, self.settings.roster, self._bundle.assignment)

    def _forget(self) -> None:
        """A group's upload stays while any other member has it."""
        if not self._request.forget:
            return
        class_list = self._class_list()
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
            path.resolve() for path in (request.autograder, request.out, *self.settings.paths)
        ]
        importer = Importer(self._ledger, self._store, self._bundle)
        return importer.take(request.submissions, request.student, own_files, self._member_named)

    def _member_named(self, label: str) -> Member | None:
        fits = [row for row in self._class_list().fitting(label) if row.is_known]
        return fits[0].member if len(fits) == 1 else None

    def _check_student(self, text: str) -> None:
        """Without a roster, a name that nobody has yet is a new student's."""
        class_list = self._class_list()
        if plain.names_nobody(text, self._bundle.assignment):
            raise UserError(f"--student: {text} is a file's name. Give an email, an id or a name.")
        if self.settings.roster or class_list.fitting(text):
            class_list.find(text, "--student")

    def _overrides(self, class_list: ClassList, last_import: int) -> Overrides:
        first_seen = self._store.facts.get("decisions first seen", {})
        frozen, zone = self._bundle.frozen(), self.settings.zone
        overrides = Overrides(class_list, frozen, zone, first_seen, last_import)
        own = (self._request.out / written.OVERRIDES).resolve()
        paths = [path for path in (own, own.with_suffix(".xlsx")) if path.exists()]
        for path in dict.fromkeys([*paths, *self.settings.override_paths]):
            for row in override_rows(path):
                overrides.take(row)
        self._store.facts.put("decisions first seen", overrides.first_seen)
        return overrides

    def _lateness(self, placements: list[Placement]) -> dict[str, Lateness]:
        policy, zone = self.settings.policy, self.settings.zone
        lateness = {
            placement.row.student: lateness_of(placement, policy, zone) for placement in placements
        }
        first_times = self._store.facts.get("worksheet times", {})
        for placement in placements:
            own = lateness[placement.row.student]
            own.flags += worksheet_doubts(placement, own, first_times)
        self._store.facts.put("worksheet times", first_times)
        has_times = any(each.submitted for each in lateness.values())
        if policy.percent_per_day and not policy.deadline and has_times:
            raise UserError(
                "There is a late penalty but no deadline. Pass --deadline, or --late-percent 0."
            )
        return lateness

    def _plan(self, placements: list[Placement], given: list[Placement]) -> Plan:
        plan = Plan(self._bundle, self._store, self._ledger, confined=not self._request.unconfined)
        given_keys = {placement.upload.key for placement in given if placement.upload}
        for key, group in by_upload(placements).items():
            owners = [placement.row for placement in group]
            plan.add(self._ledger.uploads[key], owners, self._request.rerun, key in given_keys)
        return plan


def by_upload(placements: list[Placement]) -> dict[str, list[Placement]]:
    """A group has several placements for one upload."""
    groups: dict[str, list[Placement]] = {}
    for placement in placements:
        if placement.upload:
            groups.setdefault(placement.upload.key, []).append(placement)
    return groups


def _is_among(placement: Placement, imported: Imported) -> bool:
    uploads = filter(None, [placement.upload, *placement.row.attempts])
    return any(upload.key in imported.keys for upload in uploads)
