"""Which uploads this run's zip grades, where other variants' zips have graded into the folder."""

from pacgrade.classroom.digests import digest, digest_of_files
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Upload
from pacgrade.classroom.marks.staff_flags import AdvisedFlag
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.course_code import files_of
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.result import Result

_HAS_CLASS_ZIP = "has had a class's zip"  # one that assigns each student a variant
_CHOSEN = "variants from staff"
_CHECKS = "checks that graded"


class OtherVariants:
    def __init__(self, bundle: Bundle, store: Store) -> None:
        self._bundle = bundle
        self._store = store
        self._is_class_zip = bool(bundle.index.variant_by_email)
        if self._is_class_zip:
            store.facts.put(_HAS_CLASS_ZIP, True)
        self._is_beside_class_zip = store.facts.get(_HAS_CLASS_ZIP) and not self._is_class_zip
        # By upload:
        self._chosen: dict[str, str] = store.facts.get(_CHOSEN, {})
        self._graded_by: dict[str, str] = store.facts.get(_CHECKS, {})
        # What all variants of one build have in common.
        self._checks = digest(
            digest_of_files(files_of(bundle.data, "checks")),
            sorted(bundle.library_files.items()),
            [(task.name, task.points) for task in bundle.frozen().tasks],
        )

    def save(self) -> None:
        self._store.facts.put(_CHOSEN, self._chosen)
        self._store.facts.put(_CHECKS, self._graded_by)

    def is_moved_by_name(self, key: str) -> bool:
        """For an upload that --student names. With one variant's zip, that variant then lasts."""
        if not self._is_beside_class_zip:
            return False
        self._chosen[key] = self._bundle.variants[0]
        return self.graded_as(key) != self._chosen[key]

    def keeps_result(self, upload: Upload, owners: list[Enrolment], is_given: bool) -> bool:
        """`is_given` says that this run names the upload, or names no submissions at all."""
        variant = self.graded_as(upload.key)
        if self._chosen.get(upload.key) == variant:
            return self._assigned(owners) != {variant}
        is_in_zip = variant in ["", *self._bundle.variants]
        return not is_in_zip and (not is_given or upload.declared_variant == variant)

    def take(self, key: str, owners: list[Enrolment], is_named: bool) -> None:
        """For an upload that this zip is to grade."""
        self._graded_by[key] = self._checks
        if is_named or not self._is_beside_class_zip:
            return
        own = self._bundle.variants[0]
        for row in [] if self.graded_as(key) == own else owners:
            if {self.graded_as(each.key) for each in row.attempts} - {"", own}:
                raise UserError(
                    "This folder was graded with the class's zip, and this one would move "
                    f"{row.student} to {own}. Pass the class's zip, which stands beside "
                    "variants.csv. To move one student, name them with --student; to move all, "
                    "choose another --out."
                )

    def graded_as(self, key: str) -> str:
        return str(self._store.result_inputs.get(key, {}).get("graded_as", ""))

    def doubt(self, key: str) -> Flag | None:
        """Of an upload that keeps its result."""
        variant = self.graded_as(key)
        result = Result.from_stored(self._store.results.get(key))
        has_other_checks = self._graded_by.get(key, self._checks) != self._checks
        if has_other_checks or result.max_score != self._bundle.frozen().points:
            text = f"Graded on {variant}, by a zip with other checks or points than this one."
        elif self._is_class_zip and key not in self._chosen:
            text = f"Graded on {variant}, which the class's zip does not assign."
        else:
            return None
        advice = "Grade with the present zip of the variant that should count, and --student."
        return AdvisedFlag(FlagKind.VARIANT_MISMATCH, text, advice)

    def _assigned(self, owners: list[Enrolment]) -> set[str | None]:
        index = self._bundle.index
        if not self._is_class_zip:
            return {index.variants[0]}
        return {index.variant_by_email.get(row.email_in(index)) for row in owners}
