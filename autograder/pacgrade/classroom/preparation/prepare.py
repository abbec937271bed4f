"""Reads all of a run's input. If any of it is bad, the folder stays as it was."""

from dataclasses import dataclass
from pathlib import Path

from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.handback.lms_files import LmsFiles
from pacgrade.classroom.intake.class_list import ClassList
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.importing import Imported
from pacgrade.classroom.intake.ledger import Ledger
from pacgrade.classroom.intake.unmatched import check_matched
from pacgrade.classroom.marking.answers import Answers
from pacgrade.classroom.marking.question_pages import page_of
from pacgrade.classroom.marks.best_attempt import BestAttempts, Candidate, placements_to_compare
from pacgrade.classroom.marks.earlier_answers import keep_earlier_answers
from pacgrade.classroom.marks.override_files import digests_of, own_paths, sheet_paths
from pacgrade.classroom.marks.override_reading import read_overrides
from pacgrade.classroom.marks.overrides import Overrides
from pacgrade.classroom.marks.placement import Placement, placements_of
from pacgrade.classroom.marks.shown_hidden import set_shown, shown_to
from pacgrade.classroom.marks.summary import FolderSummary
from pacgrade.classroom.marks.timing import Timing
from pacgrade.classroom.marks.upload_names import UploadNames
from pacgrade.classroom.migration import migrate
from pacgrade.classroom.notices import import_notices, settings_notices
from pacgrade.classroom.outputs import Outputs
from pacgrade.classroom.pages.feedback import student_files
from pacgrade.classroom.pages.written_answers import answer_files
from pacgrade.classroom.preparation.class_changes import ClassChanges
from pacgrade.classroom.preparation.other_variants import OtherVariants
from pacgrade.classroom.preparation.request import Request
from pacgrade.classroom.running.plan import Plan
from pacgrade.classroom.settings import load_settings
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import Flag
from pacgrade.runtime.formats.text import counted, first_few


@dataclass(kw_only=True)
class Prepared:
    outputs: Outputs
    best_attempts: BestAttempts
    by_upload: dict[str, list[Placement]]  # those whose marks wait for its result
    given: list[Placement]  # those whom the run names
    answers: Answers
    summary: FolderSummary  # without its standings


class Preparation:
    """Nothing that it does to the store is committed."""

    def __init__(self, request: Request, bundle: Bundle, store: Store) -> None:
        self._request = request
        self._bundle = bundle
        self._store = store
        self._ledger = Ledger(store, bundle)
        self._files = WrittenFiles(request.out, store)
        migrate(request.out, store, self._ledger, self._files)
        self.settings = load_settings(request.settings, bundle, store)
        self._check_roster_path()
        self._changes = ClassChanges(request, self.settings, bundle, store, self._ledger)
        self._membership = self._changes.membership
        self._answers = Answers(bundle, store, self._ledger)
        self.notices: list[str] = []

    def prepare(self) -> Prepared:
        request, settings, frozen = self._request, self.settings, self._bundle.frozen()
        import_before = self._ledger.last_import
        imported = self._changes.apply()
        class_list = self._changes.class_list()
        removed = self._membership.removed_among(class_list.rows)
        paths = [*own_paths(request.out), *settings.override_paths]
        override_files = digests_of(request.out, paths)
        # Overrides that come with a folder's first import were made in view of it.
        overrides = self._overrides(class_list, paths, import_before or self._ledger.last_import)
        everyone = placements_of(class_list, overrides, has_roster=bool(settings.roster))
        owned = {each.upload.key for each in everyone if each.upload and each.row.is_known}
        check_matched(class_list, imported, owned)
        placements = [each for each in everyone if each.row not in removed]
        if not placements:
            raise UserError("That would remove the whole class. Nothing was changed.")
        lms_files = LmsFiles(settings, frozen, self._ledger)
        if imported:
            self.notices += import_notices(imported, placements)
        self.notices += [*settings_notices(settings), *lms_files.notices()]
        self.notices += self._membership.notices(class_list.rows)
        given = self._given(class_list, placements, imported)
        timing = Timing(settings, self._store, placements, overrides.names)
        lateness = timing.of_class()
        candidates = self._candidates(everyone, overrides.names, timing)
        for placement in placements:
            self._read_answers(placement)
        self._check_files(placements)
        users = _by_upload(everyone, candidates)
        plan, doubts = self._plan(users, given, removed)
        for key, doubt in doubts.items():
            for placement in users[key]:
                others = [each.placement for each in candidates.get(placement.row.student, [])]
                for each in placement, *others:
                    each.flags = [*each.flags, doubt]
        outputs = Outputs(
            bundle=self._bundle,
            store=self._store,
            ledger=self._ledger,
            files=self._files,
            plan=plan,
            placements=placements,
            lateness=lateness,
            names=overrides.names,
            lms_files=lms_files,
            shown_hidden=self._shown_hidden(class_list, given),
        )
        best_attempts = BestAttempts(
            candidates=candidates,
            lateness=lateness,
            result_of=plan.result,
            frozen=frozen,
            names=overrides.names,
        )
        for key, group in users.items():
            users[key] = [each for each in group if each.row not in removed]
        return Prepared(
            outputs=outputs,
            best_attempts=best_attempts,
            by_upload=users,
            given=given,
            answers=self._answers,
            summary=self._summary(override_files),
        )

    def _read_answers(self, placement: Placement) -> None:
        keep_earlier_answers(placement, self._bundle.frozen().questions, self._answers.answered)
        placement.flags = [*placement.flags, *self._answers.doubts(placement)]

    def _check_files(self, placements: list[Placement]) -> None:
        pages = [name for placement in placements for name in student_files(placement.row.student)]
        pages += [name for placement in placements for name in answer_files(placement)]
        pages += [page_of(question.number) for question in self._bundle.frozen().questions]
        self._files.check_ours([*written.CLASS_FILES, *pages])

    def _check_roster_path(self) -> None:
        path = self.settings.roster_path
        outputs = [(self._request.out / name).resolve() for name in written.CLASS_FILES]
        if path and path.resolve() in outputs:
            raise UserError(
                f"--roster: {path} is where pacgrade writes. Pass the LMS's own file, kept under "
                "another name."
            )

    def _overrides(self, class_list: ClassList, paths: list[Path], last_import: int) -> Overrides:
        first_seen = self._store.facts.get("decisions first seen", {})
        frozen, zone = self._bundle.frozen(), self.settings.zone
        overrides = Overrides(class_list, frozen, zone, first_seen, last_import)
        sheets = sheet_paths(self._request.out)
        self.notices += read_overrides(overrides, paths, sheets, class_list, self._membership)
        self._store.facts.put("decisions first seen", overrides.first_seen)
        return overrides

    def _given(
        self, class_list: ClassList, placements: list[Placement], imported: Imported | None
    ) -> list[Placement]:
        """Those whom this run names. If it names nobody, it is for all."""
        if imported:
            return [each for each in placements if _is_among(each, imported)]
        if not self._request.student:
            return placements
        row = class_list.find(self._request.student, "--student")
        given = [each for each in placements if each.row is row]
        if not given:
            raise UserError(f"--student: {row.student} has no row. If removed, use --restore.")
        return given

    def _shown_hidden(self, class_list: ClassList, given: list[Placement]) -> set[str]:
        """For the student whom --student names it lasts, and for others it is for this run."""
        request, rows = self._request, class_list.rows
        if request.student and (request.show_hidden or request.hide_hidden):
            named = class_list.find(request.student, "--student")
            set_shown(self._store, rows, named, request.show_hidden)
        students = sorted(row.student for row in shown_to(self._store, rows))
        if students:
            self.notices.append(f"Hidden checks are explained to {first_few(students, 20)}.")
        return {*students, *(each.row.student for each in given if request.show_hidden)}

    def _candidates(
        self, placements: list[Placement], names: UploadNames, timing: Timing
    ) -> dict[str, list[Candidate]]:
        """By student, where the best of several attempts is to count."""
        if not self.settings.best_attempt:
            return {}
        self.notices.append("Each student's best attempt counts, after its penalty.")
        candidates: dict[str, list[Candidate]] = {}
        for placement in placements:
            for each in placements_to_compare(placement, names):
                assert each.upload
                is_latest = each.attempt == placement.attempt
                lateness = timing.of(each, is_latest)
                self._read_answers(each)
                codes = self._answers.codes(each)
                candidate = Candidate(each.upload, each, lateness, is_latest, codes)
                candidates.setdefault(placement.row.student, []).append(candidate)
        return candidates

    def _plan(
        self, users: dict[str, list[Placement]], given: list[Placement], removed: set[Enrolment]
    ) -> tuple[Plan, dict[str, Flag]]:
        """Also returns, by upload, the doubts of results that another variant's zip gave."""
        request, given_rows = self._request, {each.row for each in given}
        plan = Plan(self._bundle, self._store, self._ledger, confined=not request.unconfined)
        variants, kept = OtherVariants(self._bundle, self._store), {}
        for key, group in users.items():
            # The removed stay among the owners, or their group would get another variant.
            upload, owners = self._ledger.uploads[key], [placement.row for placement in group]
            if removed.issuperset(owners):
                continue
            is_given = not given_rows.isdisjoint(owners)
            is_named = is_given and bool(request.student)
            is_moved = is_named and variants.is_moved_by_name(key)
            if not is_moved and variants.keeps_result(upload, owners, is_given):
                kept[key] = f"{owners[0].student} ({variants.graded_as(key)})"
                continue
            rerun = request.rerun and (is_given or not request.student)
            plan.add(upload, owners, rerun or is_moved)
            if request.is_for_one_student and not is_given:
                plan.postpone(key)
            if key not in plan.postponed:
                variants.take(key, owners, is_named)
        variants.save()
        if plan.postponed:
            others = counted(len(plan.postponed), "other submission")
            self.notices.append(f"Without --student, {others} would be run too.")
        if kept and not request.student:
            names = first_few(list(kept.values()))
            self.notices.append(f"Not run, as only their own variant's zip regrades them: {names}.")
        return plan, {key: doubt for key in kept if (doubt := variants.doubt(key))}

    def _summary(self, override_files: dict[str, str]) -> FolderSummary:
        policy = self.settings.policy
        return FolderSummary(
            assignment=self._bundle.assignment,
            standings=[],
            deadline=policy.deadline.isoformat() if policy.deadline else "",
            percent_per_day=policy.percent_per_day,
            max_percent=policy.max_percent,
            removed=self._membership.removed_people,
            questions=self._bundle.frozen().questions,
            override_files=override_files,
        )


def _by_upload(
    placements: list[Placement], candidates: dict[str, list[Candidate]]
) -> dict[str, list[Placement]]:
    groups: dict[str, list[Placement]] = {}
    for placement in placements:
        uploads = [each.upload for each in candidates.get(placement.row.student, [])]
        for upload in dict.fromkeys(uploads) or filter(None, [placement.upload]):
            groups.setdefault(upload.key, []).append(placement)
    return groups


def _is_among(placement: Placement, imported: Imported) -> bool:
    uploads = filter(None, [placement.upload, *placement.row.attempts])
    return any(upload.key in imported.keys for upload in uploads)
