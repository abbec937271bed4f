"""Each student's feedback page, and their result as Gradescope would have it."""

import json
import re

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.written import FEEDBACK, RESULTS, WrittenFiles
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.pages.html import makers_digest, render
from pacgrade.classroom.pages.scoring import scoring_of
from pacgrade.classroom.pages.task_scores import task_scores
from pacgrade.runtime.feedback.results_json import to_gradescope
from pacgrade.runtime.formats.result import Result, Status


def student_files(student: str) -> tuple[str, str]:
    """The result and the page."""
    return f"{RESULTS}/{safe_name(student)}.json", f"{FEEDBACK}/{safe_name(student)}.html"


def safe_name(name: str) -> str:
    """The name itself, unless a disk would refuse it."""
    safe = (
        re.sub(r"^\.|[/\\\0\n]", "_", name).encode(errors="replace")[-200:].decode(errors="ignore")
    )
    return name if safe == name else f"{digest(name)[:8]}-{safe}"


def write_student(
    files: WrittenFiles, mark: Mark, result: Result, title: str, show_hidden: bool
) -> None:
    scoring, name = scoring_of(mark), mark.row.member.name or mark.row.student
    show_hidden = show_hidden or result.show_hidden == "visible"
    basis = digest(makers_digest(), title, name, show_hidden, repr(scoring), repr(result))

    def page() -> bytes:
        # The template is given nothing that the student may not see.
        values = {
            "title": title,
            "student": name,
            "variant": result.variant,
            "notes": result.notes,
            "is_unfinished": scoring.status == Status.GRADER_FAULT and scoring.score is None,
            "scoring": scoring,
            "tasks": task_scores(scoring, result, show_hidden=show_hidden),
        }
        return render("feedback.html", values)

    result_name, page_name = student_files(mark.row.student)
    files.write(result_name, digest(basis, mark.remarks), lambda: _result_json(mark, result))
    files.write(page_name, basis, page)


def _result_json(mark: Mark, result: Result) -> bytes:
    return json.dumps(to_gradescope(result, mark.score, mark.remarks)).encode()
