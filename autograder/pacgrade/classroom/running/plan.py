"""Decides which tasks of which uploads must run, and saves what comes back."""

from collections.abc import Iterator

from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.enrolment import Enrolment
from pacgrade.classroom.intake.ledger import Ledger, Upload
from pacgrade.classroom.running.jobs import Job
from pacgrade.classroom.running.result_inputs import NOT_JUDGED, ResultInputs
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import FlagKind
from pacgrade.runtime.formats.result import Result, Status


class Plan:
    def __init__(self, bundle: Bundle, store: Store, ledger: Ledger, confined: bool) -> None:
        self._bundle = bundle
        self._store = store
        self._ledger = ledger
        self._inputs = ResultInputs(bundle, confined)
        self._emails: dict[str, list[str]] = {}
        self.pending: dict[str, list[str] | None] = {}  # by upload: the tasks to run, if not all
        self.postponed: set[str] = set()  # the uploads that need a run, but are not to get one now

    def add(self, upload: Upload, owners: list[Enrolment], rerun: bool) -> None:
        key = upload.key
        self._emails[key] = [row.email_in(self._bundle.index) for row in owners]
        old = self._store.result_inputs.get(key)
        shared = self._inputs.shared(upload, self._emails[key])
        is_comparable = old and old["graded_as"] in ["", *self._bundle.variants]
        if rerun or not is_comparable or not shared.items() <= old.items():
            self.pending[key] = None
        elif (tasks := self._inputs.tasks(old["graded_as"])) != old["tasks"]:
            self.pending[key] = [task for task in tasks if tasks[task] != old["tasks"].get(task)]

    def postpone(self, key: str) -> None:
        """The upload keeps whatever result it has."""
        if key in self.pending:
            self.postponed.add(key)
            if self._store.result_inputs.get(key):
                del self.pending[key]

    @property
    def to_run(self) -> list[str]:
        return [key for key in self.pending if key not in self.postponed]

    def jobs(self) -> Iterator[Job]:
        for key in self.to_run:
            yield Job(key, self._ledger.submission(key), self._emails[key], self.pending[key])

    def result(self, key: str) -> Result | None:
        if key in self.pending:
            return None
        result = Result.from_stored(self._store.results.get(key))
        if result.variant in self._bundle.variants:
            result.show_hidden = self._bundle.frozen(result.variant).show_hidden
        return result

    def save(self, key: str, answer: Result | str) -> None:
        """A job's result, or the reason why the grader gave none."""
        from pacgrade.runtime.judge.concerns import concerns
        from pacgrade.runtime.judge.grader import failed_result

        shared = {}
        if isinstance(answer, str):
            result = failed_result(self._bundle, answer)
            result.variant = ""
        else:
            result = answer
            shared = self._inputs.shared(self._ledger.uploads[key], self._emails[key])
            if self.pending[key] is not None:
                self._fill_in(result, Result.from_stored(self._store.results.get(key)))
            if result.status is not Status.REFUSED and result.score < result.max_score:
                submission = self._ledger.submission(key)
                assert not isinstance(submission, str)
                result.flags += concerns(result, submission, self._bundle)
        tasks = self._inputs.tasks(result.variant)
        tasks = tasks | dict.fromkeys(result.unfinished_tasks, NOT_JUDGED)  # so they run again
        self._store.results.put(key, result.to_stored())
        self._store.result_inputs.put(key, {**shared, "graded_as": result.variant, "tasks": tasks})
        self._store.commit()
        del self.pending[key]

    def _fill_in(self, result: Result, old: Result) -> None:
        """Adds the tasks that were not run again."""
        by_task = old.by_task() | result.by_task()
        tasks = self._bundle.frozen(result.variant).tasks
        result.case_sets = [case_set for task in tasks for case_set in by_task[task.name]]
        result.notes = list(dict.fromkeys(old.notes + result.notes))
        still_true = [flag for flag in old.flags if flag.kind is FlagKind.TOP_LEVEL]
        result.flags = list(dict.fromkeys(result.flags + still_true))
