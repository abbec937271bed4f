"""The TOML files that an instructor edits."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import ZoneInfo

import tomli
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from pacgrade.runtime.errors import UserError

T = TypeVar("T")
Name = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class CourseManifest(Manifest):
    title: str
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
    title: str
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
    hint: str = Field(pattern=r"\S")
    inside: str = Field(default="", alias="in")
    edits: list[Annotated[list[str], Field(min_length=2, max_length=2)]] = []
    code: str = ""
    when: str = "true"


class StepManifest(Manifest):
    text: str = Field(pattern=r"\S")
    needs: list[str] = []
    flaw: str = ""
    slot: str = ""
    proves: list[int | str] = []
    when: str = "true"


class ProofManifest(Manifest):
    statement: str = Field(pattern=r"\S")
    parameters: str = ""
    textbook_letters: list[str] = []
    steps: dict[str, StepManifest]


class CriterionManifest(Manifest):
    text: str
    weight: float = Field(default=1, gt=0)


class QuestionManifest(Manifest):
    title: str
    prompt: str = Field(pattern=r"\S")
    answer: str = Field(pattern=r"\S")
    rubric: list[CriterionManifest] = Field(min_length=1)
    mistakes: list[str] = []


def read_text(path: Path) -> str:
    """With LF line ends and no BOM, however it was saved."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UserError(f"{path} is missing.") from None
    except UnicodeError:
        raise UserError(f"{path} is not UTF-8. Save it with that encoding.") from None


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(tomli.loads(read_text(path)))
    except tomli.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        raise UserError("\n".join(_explain(path, problem) for problem in error.errors())) from None


def _explain(path: Path, problem: Any) -> str:
    key, message = ".".join(map(str, problem["loc"])), problem["msg"]
    if problem["type"] == "extra_forbidden":
        keys = [name for model in Manifest.__subclasses__() for name in model.model_fields]
        guesses = get_close_matches(str(problem["loc"][-1]).lower(), keys, n=1)
        message = "there is no such key"
        if guesses:
            message += f"; did you mean {guesses[0]}?"
    return f"{path}: {key}: {message}"
