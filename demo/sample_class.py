"""Makes up a class for each assignment that is built in OUT/build, and grades it.

Usage: python demo/sample_class.py OUT
"""

import shutil
import subprocess
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

import yaml
from sample_work import uploads

from pacgrade.authoring.course.assignment import Assignment, Course
from pacgrade.authoring.packaging.zips import pack, unpack
from pacgrade.lms.tables import to_csv

COURSE = Path(__file__).parent.parent
DEADLINE = datetime(2027, 2, 1, 23, 59, tzinfo=timezone.utc)


def write_class(assignment: Assignment, built: Path, folder: Path) -> None:
    """A Gradescope export, and a roster with one more student, who hands nothing in."""
    random = Random(assignment.name)
    released = unpack((built / "student.zip").read_bytes())[f"{assignment.name}.ipynb"]
    handed_in = uploads(assignment, released, random)
    random.shuffle(handed_in)
    roster: list[dict[str, object]] = [
        {"name": f"Sample Student {n:02}", "sid": f"{n:05}", "email": f"student{n:02}@example.edu"}
        for n in range(1, len(handed_in) + 2)
    ]
    files, metadata = {}, {}
    for number, (student, (suffix, text)) in enumerate(zip(roster, handed_in), 1):
        files[f"submission_{number}/{assignment.name}{suffix}"] = text
        metadata[f"submission_{number}"] = {
            ":submitters": [{f":{field}": value for field, value in student.items()}],
            ":created_at": DEADLINE + timedelta(hours=random.randint(-150, 30)),
        }
    files["submission_metadata.yml"] = yaml.safe_dump(metadata)
    export = {f"assignment_1_export/{path}": text.encode() for path, text in files.items()}
    (folder / "export.zip").write_bytes(pack(export))
    (folder / "roster.csv").write_bytes(to_csv(roster))


def pacgrade(*args: object) -> str:
    """Returns the error, if there is one."""
    command = [sys.executable, "-m", "pacgrade", *map(str, args)]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    return (done.stderr or "pacgrade failed.") if done.returncode else ""


def grade(assignment: Assignment, autograder: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, parents=True)
    write_class(assignment, autograder.parent, folder)
    command = ["grade", autograder, folder / "export.zip", "--out", folder / "graded"]
    command += ["--roster", folder / "roster.csv", "--deadline", DEADLINE, "--late-percent", 10]
    print(f"\n{assignment.name}", flush=True)
    error = pacgrade(*command)
    if "--unconfined" in error:
        print("This machine cannot confine student code. These files are the course's own.")
        error = pacgrade(*command, "--unconfined")
    if error:
        sys.exit(error)
    return folder / "graded/report.html"


def main(out: Path) -> None:
    course = Course(COURSE)
    zips = {name: out / "build" / name / "textbook/autograder.zip" for name in course.folders()}
    if not (built := [name for name in zips if zips[name].exists()]):
        sys.exit(f"Nothing is built there. First run: pacgrade build --out {out / 'build'}")
    reports = [
        grade(assignment, zips[assignment.name], out / "sample_classes" / assignment.name)
        for assignment in course.assignments(built)
    ]
    if (site := out / "site").is_dir():
        print("\nTo see the students' site at http://localhost:8000, run:")
        print(f"  python3 -m http.server -b localhost -d {site}")
    print("\nOpen a report in a browser. Grades and feedback pages stand beside it.")
    print("\n".join(f"  {report}" for report in reports))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
