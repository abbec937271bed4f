"""What a site and a build folder remember of what was published."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.files import write_whole

FORMAT = 1
SITE_RECORD, BUILD_RECORD = ".pacgrade-site.json", ".pacgrade-published.json"


class Record(BaseModel):
    format: int = FORMAT


class Entry(BaseModel):
    """An assignment as it was published, which its manifest may no longer say."""

    name: str
    number: int
    title: str
    tasks: int
    points: float
    due: str = ""
    late_rule: str = ""
    deal_id: str = ""  # empty if everyone has the textbook
    browser_paths: list[str] = []  # of its notebooks, within JupyterLite
    revised: bool = False  # whether a notebook has changed since students could first open it


class SiteRecord(Record):
    """Anyone can read it, so it says nothing of any student."""

    course: str = ""
    policy: str = ""  # as HTML
    url: str = ""
    entries: dict[str, Entry] = {}
    # By part and path: the file's digest and, while it is being replaced, the one before.
    digests: dict[str, dict[str, list[str]]] = {}
    jupyterlite_version: str = ""


class BuildRecord(Record):
    """Stands in an assignment's build folder once that has been published."""

    site: str = ""
    deal_id: str = ""  # random, so that it tells deals apart and gives none away
    links_digests: list[str] = []


R = TypeVar("R", bound=Record)


def read_record(path: Path, shape: type[R]) -> R:
    """An empty one, if there is no file."""
    if not path.exists():
        return shape()
    data = path.read_bytes()
    try:
        if (stored := Record.model_validate_json(data).format) > FORMAT:
            raise UserError(
                f"{path} has format {stored}, and this pacgrade reads up to {FORMAT}. "
                "Upgrade pacgrade."
            )
        return shape.model_validate_json(data)
    except ValidationError:
        raise UserError(
            f"{path} is damaged. Restore it, or delete it and publish into a new folder."
        ) from None


def write_record(path: Path, record: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, record.model_dump_json(indent=1).encode())
