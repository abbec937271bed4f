"""The TOML files that an instructor edits."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

NOT_BLANK = r"\S"
Text = Annotated[str, Field(pattern=NOT_BLANK)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class CourseManifest(Manifest):
    title: Text
    libraries: list[str] = []
    packages: list[Name] = []
    policy: str = ""


class TaskManifest(Manifest):
    points: float = Field(ge=0)
    names: list[Name] = []
    kind: Literal["implement", "formula", "find", "refute", "prove", "experiment"] = "implement"
    stretch: bool = False
    drop: bool = False
    seconds: float = Field(default=4, gt=0)


class LateManifest(Manifest):
    percent_per_day: float = Field(default=0, ge=0, le=100)
    max_percent: float = Field(default=100, ge=0, le=100)
    deadline: AwareDatetime | None = None
    grace_minutes: float = Field(default=0, ge=0)
    timezone: ZoneInfo | None = None


class AssignmentManifest(Manifest):
    title: Text
    show_hidden: Literal["after_published", "after_due_date", "visible", "hidden"] = (
        "after_published"
    )
    public_share: float = Field(default=0.4, ge=0, le=1)
    megabytes: int = Field(default=400, ge=50)
    diagnose: bool = True
    total: float | None = Field(default=None, gt=0)
    written_points: float = Field(default=0, ge=0)
    late: LateManifest | None = None
    tasks: dict[Name, TaskManifest] = Field(min_length=1)


class MisconceptionManifest(Manifest):
    hint: Text
    inside: str = Field(default="", alias="in")
    edits: list[Annotated[list[str], Field(min_length=2, max_length=2)]] = []
    code: str = ""
    when: str = "true"


class StepManifest(Manifest):
    text: Text
    needs: list[str] = []
    flaw: str = ""
    slot: str = ""
    proves: list[int | str] = []
    when: str = "true"


class ProofManifest(Manifest):
    statement: Text
    parameters: str = ""
    textbook_letters: list[str] = []
    steps: dict[str, StepManifest]


class CriterionManifest(Manifest):
    text: Text
    weight: float = Field(default=1, gt=0)


class QuestionManifest(Manifest):
    title: Text
    prompt: Text
    answer: Text
    rubric: list[CriterionManifest] = Field(min_length=1)
    mistakes: list[str] = []
