"""Edits right solutions in one small way at a time, and adds cases for what the checks miss."""

import re
from collections import Counter

from pacgrade.authoring.course.python_source import PythonSource
from pacgrade.authoring.course.reading import read_toml
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.gate.case_pool import pools_of, reference_passes
from pacgrade.authoring.gate.findings import Findings, share
from pacgrade.authoring.gate.mutant_trials import Fate, MutantRequest
from pacgrade.authoring.gate.trials import Trials
from pacgrade.authoring.packaging.added_cases import Origin, add_origins, added_cases_path
from pacgrade.runtime.diagnosis.guarded import EditJob, messages
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import Outcome
from pacgrade.runtime.submission.submission import Submission

VARIANTS = 2  # the textbook and one more
STUCK_SECONDS = 20
MIN_CAUGHT = 0.5  # of one solution's mutants; those that change nothing are far fewer


class _Mutation:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        path = trials.assignment.solutions / "equivalent.toml"
        listed = read_toml(path, dict[str, str]) if path.exists() else {}
        self.excused = set(map(_without_layout, listed))
        self.counts: Counter[str] = Counter()
        self.added: dict[tuple[str, Origin], str] = {}  # with the first mutant that each catches
        self.survivors: list[str] = []
        self.problems: list[str] = []

    def try_variant(self, source: VariantSource, frozen: FrozenVariant) -> None:
        by_task = {task.name: pools_of(source, task) for task in frozen.tasks}
        self.pools = {pool.case_set.name: pool for pools in by_task.values() for pool in pools}
        self.counts["pool"] += sum(len(pool.origins) for pool in self.pools.values())
        case_sets = {task: [pool.case_set for pool in pools] for task, pools in by_task.items()}
        self.telling: list[tuple[str, int]] = []
        for name, code in {"reference.py": source.reference.text, **source.alternatives()}.items():
            defined = PythonSource(code, name).definitions.keys()
            tasks = [task for task in frozen.tasks if set(task.names) <= defined]
            tasks = [task for task in tasks if task.name not in source.proofs]
            request = MutantRequest(tasks, case_sets, self.telling, source.name)
            submission = Submission(f"{frozen.assignment}.py", code.encode())
            job = EditJob.about(self.trials.bundle, frozen, submission, request)
            job.stuck_seconds = STUCK_SECONDS
            self._try_solution(source, name, job)

    def _try_solution(self, source: VariantSource, name: str, job: EditJob) -> None:
        fates = [Fate(*told) for told in messages("pacgrade.authoring.gate.mutant_trials", job)]
        if not job.is_finished:
            raise UserError(f"{source.name}: the process that tries mutants of {name} failed.")
        counts = Counter(self._sort(source, name, fate) for fate in fates)
        counts["caught"] += len(job.tried) - len(fates)  # these ended the process
        counts["all"] = len(job.tried)
        self.counts += counts
        if counts["survived"] > (1 - MIN_CAUGHT) * (counts["all"] - counts["excused"]):
            self.problems.append(
                f"{source.name}: most mutants of {name} survive. Make the generators reach its "
                "code, or say in equivalent.toml why each survivor is still right."
            )

    def _sort(self, source: VariantSource, name: str, fate: Fate) -> str:
        if fate.outcome != Outcome.PASSED:
            return "slow" if fate.outcome == Outcome.OVER_TIME else "caught"
        key = f"{fate.definition}: {fate.change}"
        pool = self.pools.get(fate.generator)
        if pool and reference_passes(source, pool, fate.position):
            self.telling.append((fate.generator, fate.position))
            self.added.setdefault((fate.generator, pool.origins[fate.position]), f"{name}, {key}")
            return "mended"
        if _without_layout(key) in self.excused:
            return "excused"
        self.survivors.append(f"survivor in {name}: {key}")
        return "survived"


def _without_layout(key: str) -> str:
    return re.sub(r"""[\s()'"]""", "", key)


def check_mutants(trials: Trials) -> Findings:
    mutation = _Mutation(trials)
    for source, frozen in trials.variants[:VARIANTS]:
        mutation.try_variant(source, frozen)
    counts = mutation.counts
    measurements = [
        f"mutants caught: {share(counts['caught'], counts['all'])}",
        f"mutants stopped for being far slower: {counts['slow']}",
        f"mutants that only a new case catches: {counts['mended']}",
        f"mutants that no case tells apart: {counts['survived'] + counts['excused']}, of which "
        f"equivalent.toml lists {counts['excused']} (further cases drawn: {counts['pool']})",
        *dict.fromkeys(mutation.survivors),
    ]
    if mutation.added:
        add_origins(trials.assignment, set(mutation.added))
        for (generator, _), mutant in mutation.added.items():
            measurements.append(f"added a case of {generator}, which catches {mutant}")
        measurements.append(
            f"wrote {added_cases_path(trials.assignment)}: keep it, and build again"
        )
    return Findings(mutation.problems, measurements)
