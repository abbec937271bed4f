"""What one `pacgrade grade` asks for."""

from dataclasses import dataclass, field
from pathlib import Path

from pacgrade.classroom.settings import GivenSettings


@dataclass(kw_only=True)
class Request:
    autograder: Path
    submissions: Path | None
    out: Path
    course: Path = Path()
    settings: GivenSettings = field(default_factory=GivenSettings)
    student: str | None = None
    forget: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    restore: tuple[str, ...] = ()
    jobs: int | None = None
    scheduler: str | None = None
    unconfined: bool = False
    show_hidden: bool = False
    hide_hidden: bool = False
    rerun: bool = False

    @property
    def is_for_one_student(self) -> bool:
        """Then nobody else's upload is run."""
        return bool(self.student and not self.submissions)
