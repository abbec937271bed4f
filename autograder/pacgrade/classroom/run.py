"""One run of `pacgrade grade`, from the download to the report."""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Protocol

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.store import FILE, open_store
from pacgrade.classroom.marking.answers import is_to_be_marked
from pacgrade.classroom.marking.question_pages import write_question_pages
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.marks.override_files import BLANK
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.summary import Standing, withdraw_summary
from pacgrade.classroom.outputs import Outputs, Summary
from pacgrade.classroom.preparation.prepare import Preparation, Prepared
from pacgrade.classroom.preparation.request import Request
from pacgrade.classroom.running.jobs import Finished
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.autograder_zip import open_autograder
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.isolation.cores import usable_cores


class Console(Protocol):
    def say(self, text: str) -> None: ...

    def progress(self, count: int) -> AbstractContextManager[Callable[[], None]]:
        """Yields what to call as each of so many submissions finishes."""


class Run:
    def __init__(self, request: Request, console: Console) -> None:
        self._request = request
        self._console = console
        self._zipped = request.autograder.read_bytes()
        self.submissions_run = 0
        self.given: list[Placement] = []  # those whom the run names

    def grade(self) -> Summary:
        request = self._request
        self._check_out()
        with (
            open_autograder(request.autograder, self._zipped) as bundle,
            open_store(request.out, bundle.assignment) as store,
        ):
            preparation = Preparation(request, bundle, store)
            prepared = preparation.prepare()
            outputs, self.given = prepared.outputs, prepared.given
            if store.database.total_changes or outputs.plan.to_run:
                withdraw_summary(store)
            store.commit()
            if not (request.out / written.OVERRIDES).exists():
                write_whole(request.out / written.OVERRIDES, BLANK)
                prepared.summary.override_files[written.OVERRIDES] = digest(BLANK)
            for notice in preparation.notices:
                self._console.say(notice)
            for placement in outputs.placements:
                prepared.best_attempts.choose(placement)
            self.submissions_run = len(outputs.plan.to_run)
            if self.submissions_run:
                self._run_pending(
                    prepared, self._secrets(bundle.variants, preparation.settings.paths)
                )
            summary = outputs.write_all(preparation.notices)
            write_question_pages(
                request.out, outputs.files, bundle, summary.marks, prepared.answers
            )
            _save_summary(prepared, summary.marks)
            return summary

    def _check_out(self) -> None:
        out, submissions = self._request.out.resolve(), self._request.submissions
        if submissions and out == submissions.resolve():
            raise UserError("--out must be another folder than the submissions.")
        is_inside = submissions and submissions.resolve() in out.parents
        if is_inside and not (out / FILE).exists() and any(out.glob("*")):
            raise UserError(f"{out} is among the submissions, and not empty. Choose another --out.")
        written.check_unused(self._request.out)

    def _secrets(self, variants: list[str], staff_files: list[Path]) -> list[Path] | None:
        request = self._request
        if request.unconfined:
            return None
        built = request.autograder.parent
        solutions = [built / "solution", Path("solutions"), request.course / "solutions"]
        solutions += [built / variant / "solution" for variant in variants]
        given = [request.autograder, request.submissions, request.out, *staff_files]
        return [path.resolve() for path in [*given, *solutions] if path and path.exists()]

    def _run_pending(self, prepared: Prepared, secrets: list[Path] | None) -> None:
        outputs, plan = prepared.outputs, prepared.outputs.plan
        has_tables = False
        try:
            with (
                closing(self._results(outputs, secrets)) as results,
                self._console.progress(len(plan.to_run)) as advance,
            ):
                for key, answer in results:
                    plan.save(key, answer)
                    for placement in prepared.by_upload[key]:
                        prepared.best_attempts.choose(placement)
                    outputs.write_pages(prepared.by_upload[key])
                    advance()
                    if plan.pending and not has_tables:  # so that a killed run leaves true rows
                        outputs.write_tables()
                        has_tables = True
        except KeyboardInterrupt:
            outputs.store.rollback()  # a result may be half saved
            outputs.write_tables()
            self._console.say(f"Stopped with {len(plan.pending)} to go. The same command resumes.")
            raise SystemExit(130) from None
        except UserError:
            if has_tables:
                outputs.write_tables()
            raise

    def _results(
        self, outputs: Outputs, secrets: list[Path] | None
    ) -> Generator[Finished, None, None]:
        request, plan = self._request, outputs.plan
        if request.scheduler:
            from pacgrade.classroom.running.cluster import Setup, run_on_cluster
            from pacgrade.classroom.running.result_inputs import engine_digest

            setup = Setup(self._zipped, secrets, engine_digest())
            return run_on_cluster(setup, plan.jobs(), request.scheduler, self._console.say)
        from pacgrade.classroom.running.local import run_here

        processes = min(request.jobs or usable_cores(), len(plan.to_run))
        return run_here(outputs.bundle, secrets, plan.jobs(), processes)


def _save_summary(prepared: Prepared, marks: list[Mark]) -> None:
    for mark in marks:
        attempts = prepared.best_attempts.marked(mark.row.student)
        others = [other for each, other in attempts if each.upload != mark.placement.upload]
        is_waiting = mark.unmarked and is_to_be_marked(mark.placement)
        codes = prepared.answers.codes(mark.placement) if is_waiting else {}
        prepared.summary.standings.append(Standing.of(mark, others, codes))
    prepared.summary.save(prepared.outputs.store)
    prepared.outputs.store.commit()
