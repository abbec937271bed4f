"""What a build works out for one variant. A release holds the same, less whatever is hidden."""

import pickle
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from pacgrade.kit import Variant
from pacgrade.runtime.formats.result import total
from pacgrade.runtime.formats.upgrade import upgrade

# A digest of the wrong answer to each of the first failing cases, by the case's index.
WrongAnswers = dict[int, bytes]


@dataclass
class CaseSet:
    """Cases for one check, passed or failed whole."""

    name: str
    check: str
    title: str
    hidden: bool
    points: float
    cases: list[bytes]
    released: int  # how many of the first cases students have
    has_sketch: bool
    answer_bytes: int = 0  # how much the reference sent back
    # Only where each case is one call: that call, and a digest of an answer known to pass.
    calls: list[bytes] = field(default_factory=list)
    passing_digests: list[bytes] = field(default_factory=list)
    wrong_answers: dict[str, WrongAnswers] = field(default_factory=dict)  # by misconception


@dataclass
class Task:
    name: str
    number: str
    names: list[str]
    points: float
    seconds: float
    case_sets: list[CaseSet]
    hints: dict[str, str]  # by misconception
    return_types: dict[str, str] = field(default_factory=dict)  # by function, for a student to read

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Task":
        fields = upgrade(cls, stored)
        fields["case_sets"] = [CaseSet(**upgrade(CaseSet, each)) for each in fields["case_sets"]]
        return cls(**fields)


@dataclass
class Question:
    """A written question that has points. A person gives them."""

    name: str
    number: str
    points: float


@dataclass
class FrozenVariant:
    assignment: str
    title: str
    name: str
    parameters: dict[str, Any]
    packages: list[str]
    megabytes: int
    show_hidden: str
    tasks: list[Task]
    seed_digest: str = ""  # tells this v03 from another seed's; the textbook has none
    diagnose: bool = True  # whether check.py searches for the faulty line
    questions: list[Question] = field(default_factory=list)

    @cached_property
    def variant(self) -> Variant:
        return Variant(**self.parameters)

    @property
    def points(self) -> float:
        return total(task.points for task in self.tasks)

    @property
    def written_points(self) -> float:
        """They come on top of `points`, which the checks give."""
        return total(question.points for question in self.questions)

    @property
    def all_points(self) -> float:
        return total([self.points, self.written_points])

    def judging_every_answer(self) -> "FrozenVariant":
        """A copy in which even the reference's own answers go through their checks."""
        tasks = []
        for task in self.tasks:
            case_sets = [replace(each, passing_digests=[]) for each in task.case_sets]
            tasks.append(replace(task, case_sets=case_sets))
        return replace(self, tasks=tasks)

    def to_bytes(self) -> bytes:
        """Plain dicts, so that no name of a module or class is part of the format."""
        stored = asdict(replace(self, tasks=[]))  # it would copy every case
        stored["tasks"] = [
            {**vars(task), "case_sets": list(map(vars, task.case_sets))} for task in self.tasks
        ]
        return pickle.dumps(stored, protocol=4)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "FrozenVariant":
        fields = upgrade(cls, pickle.loads(stored))
        fields["tasks"] = [Task.from_stored(task) for task in fields["tasks"]]
        questions = fields.get("questions", [])
        fields["questions"] = [Question(**upgrade(Question, each)) for each in questions]
        return cls(**fields)
