import json
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from commands import ROOT, lay_out, pacgrade, run
from pacgrade.runtime.formats.autograder_zip import open_autograder
from pacgrade.runtime.formats.jobs import TaskJob
from pacgrade.runtime.isolation.watchdog import Watchdog
from pacgrade.runtime.judge.grader import Grader
from pacgrade.runtime.judge.links import WorkerLink
from pacgrade.runtime.submission.submission import Submission

PROBE = (ROOT / "tests/runtime/isolation/probe.py").read_text()
WITHOUT_LANDLOCK = [sys.executable, ROOT / "tests/without_landlock.py"]
NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="changes user")


@pytest.fixture
def open_folder():
    """Unlike tmp_path, other users can reach it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def open_python():
    """A copy of this Python that any user can run, wherever the original lives."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        standard = Path(sysconfig.get_path("stdlib"))
        copy = Path(folder, "lib", standard.name)
        bulk = shutil.ignore_patterns("site-packages", "test", "idlelib", "config-*", "*.opt-?.pyc")
        shutil.copytree(standard, copy, ignore=bulk)
        packages = Path(sysconfig.get_path("purelib"))
        shutil.copytree(packages / "landlock", copy / "landlock")
        shutil.copy(packages / "pyseccomp.py", copy)
        for library in standard.parent.glob("libpython*.so*"):
            shutil.copy(library, copy.parent)
        Path(folder, "bin").mkdir()
        shutil.copy(os.path.realpath(sys.executable), Path(folder, "bin/python"))
        yield {"PACGRADE_PYTHON": f"{folder}/bin/python", "LD_LIBRARY_PATH": f"{folder}/lib"}


def stage(built, root):
    probe = PROBE.replace("the test puts the folder here", str(root))
    lay_out(built / "autograder.zip", root, {"rectangles.py": probe, "neighbour.txt": "secret"})
    (root / "scratch").mkdir()
    (root / "scratch").chmod(0o777)


def serve(root, python, user=None, prefix=()):
    if user:
        run("chown", "-R", user, root)
        prefix = [*prefix, "setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
    run(*prefix, root / "run_autograder", env={**python, "GRADER_TOKEN": "x"}, cwd=root)
    return json.loads((root / "results/results.json").read_bytes())


@pytest.mark.xdist_group("confinement")
@pytest.mark.parametrize(
    ("user", "prefix", "layers"),
    [
        pytest.param(None, [], "rlimits landlock user seccomp", id="root"),
        pytest.param(NOBODY, [], "rlimits landlock seccomp", id="ordinary user"),
        pytest.param(None, WITHOUT_LANDLOCK, "rlimits user seccomp", id="root without Landlock"),
    ],
)
@needs_root
def test_nothing_forbidden_works(built, open_folder, open_python, user, prefix, layers):
    stage(built, open_folder)
    result = serve(open_folder, open_python, user, prefix)
    assert result["extra_data"]["confinement"] == layers.split(), result
    assert "worked: [] lifted: False" in result["output"]
    assert result["score"] == 0
    assert not Path("/proc", re.search(r"pid: (\d+)", result["output"])[1]).exists()


def test_the_probe_works_without_confinement_and_not_under_grade(built, tmp_path):
    stage(built, tmp_path)

    def worked(*options):
        out = tmp_path / f"out{len(options)}"
        args = built / "autograder.zip", tmp_path / "submission/rectangles.py", "--out", out
        pacgrade("grade", *args, *options, env={"GRADER_TOKEN": "x"})
        output = json.loads((out / "results/rectangles.json").read_bytes())["output"]
        return re.search(r"worked: \[(.*)\]", output)[1]

    assert worked() == ""
    assert len(worked("--unconfined").split(", ")) == 11


@pytest.mark.xdist_group("confinement")
@needs_root
def test_an_ordinary_user_without_landlock_is_refused(built, open_folder, open_python):
    stage(built, open_folder)
    result = serve(open_folder, open_python, NOBODY, WITHOUT_LANDLOCK)
    assert result["extra_data"]["status"] == "grader fault"
    assert "run the grader as root" in result["extra_data"]["flags"][0]
    assert "worked" not in result["output"]


def test_grade_refuses_where_it_cannot_hide_the_class(built, solution, open_folder):
    (open_folder / "a.py").write_text(solution)
    args = "grade", built / "autograder.zip", open_folder, "--out", built.parent / "refused"
    done = run(*WITHOUT_LANDLOCK, sys.executable, "-m", "pacgrade", *args, ok=False)
    assert "cannot be confined here" in done.text


def memory_of(pid):
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            start, end = (int(edge, 16) for edge in line.split()[0].split("-"))
            if line.split()[1].startswith("rw"):
                with suppress(OSError):
                    memory.seek(start)
                    yield memory.read(end - start)


@needs_root
def test_a_worker_inherits_no_secret(built, solution):
    with open_autograder(built / "autograder.zip") as bundle, Grader(bundle, []) as grader:
        earlier = Submission("rectangles.py", f"{solution}\nMARK = 'an earlier student'".encode())
        assert grader.grade(earlier).score == 100
        this_one = Submission("x.py", b"MARK = 'this student'")
        launcher = grader.sandbox.launcher("rectangles", this_one, {}, 400)
        link = WorkerLink(launcher, watchdog := Watchdog(launcher), 4)
        link.load(TaskJob(4))
        memory = b"".join(memory_of(launcher.pid))
        link.close(), watchdog.stop(), launcher.close()
        hidden = bundle.frozen().tasks[0].case_sets[-1].cases[-1]
    assert b"this student" in memory
    for secret in b"an earlier student", b"first_to_reach", hidden[:200], b"box_is_tight":
        assert secret not in memory


def test_grading_from_inside_the_class_folder_imports_no_student_file(built, tmp_path):
    (tmp_path / "class").mkdir()
    for name in ("click", "json"):
        (tmp_path / f"class/{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    args = built / "autograder.zip", ".", "--out", tmp_path / "out"
    pacgrade("grade", *args, cwd=tmp_path / "class")
    assert not (tmp_path / "ran").exists()
