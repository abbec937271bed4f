"""Starts workers that have run a file's top level, less the statements that end the process."""

from collections.abc import Callable

from pacgrade.runtime.formats.jobs import TaskJob
from pacgrade.runtime.judge.links import LoadingLink
from pacgrade.runtime.judge.no_answer import NoAnswer
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.worker.limits import QUICK_STATEMENT_SECONDS
from pacgrade.runtime.worker.program import skipped

FAILURES_BEFORE_DEFINITIONS_ONLY = 3
MAX_FAILURES = 40
MAX_WASTED_SECONDS = 60


class Loader:
    def __init__(self, start: Callable[[float], LoadingLink], submission: Submission) -> None:
        self._start = start
        self._submission = submission
        self._skipped_lines: set[int] = set()
        self._failures = 0
        self._wasted_seconds = 0.0
        self._has_loaded = False
        self.notes: list[str] = []

    @property
    def only_definitions(self) -> bool:
        return self._failures >= FAILURES_BEFORE_DEFINITIONS_ONLY

    def load(self, seconds: float) -> LoadingLink | None:
        """A worker with so much CPU time for its calls; or None, once too many have ended."""
        while self._failures < MAX_FAILURES and self._wasted_seconds < MAX_WASTED_SECONDS:
            link = self._start(seconds)
            try:
                notes, printed = link.load(
                    TaskJob(seconds, self._skipped_lines, self.only_definitions)
                )
            except NoAnswer as failure:
                self._skip(link, failure)
                continue
            # Later loads follow hidden cases, so what they say is not shown.
            if not self._has_loaded:
                self.notes += notes
                if printed:
                    self.notes.append(f"While loading, the file printed:\n{printed}")
            self._has_loaded = True
            return link
        return None

    def _skip(self, link: LoadingLink, failure: NoAnswer) -> None:
        self._failures += 1
        self._wasted_seconds += link.cpu_seconds
        self._skipped_lines.add(link.loading_line)
        self.notes.append(skipped(self._submission.place(link.loading_line), str(failure)))
        if self._failures == FAILURES_BEFORE_DEFINITIONS_ONLY:
            self.notes.append(
                "From here on, only imports, assignments and definitions were run, and each had "
                f"{QUICK_STATEMENT_SECONDS:g} s."
            )
