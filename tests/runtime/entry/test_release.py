"""The student's loop, run from an unpacked student.zip."""

import subprocess
import sys
from pathlib import Path

import pytest

from commands import (
    before_publication,
    copy_course,
    edit,
    lay_out,
    pacgrade,
    run,
    run_autograder,
    unzip,
)

# What Windows lacks. Python runs a sitecustomize at every start, so workers lack it too.
LIKE_WINDOWS = """
import os, signal, socket, sys
del os.fork, os.wait4, socket.send_fds, socket.recv_fds
del signal.SIGALRM, signal.SIGPROF, signal.alarm, signal.setitimer
sys.modules["resource"] = sys.modules["fcntl"] = None
"""


@pytest.fixture
def release(built, solution, tmp_path):
    folder = unzip(built / "student.zip", tmp_path / "mes devoirs, année 2")
    (folder / "stub.txt").write_bytes((folder / "rectangles.py").read_bytes())
    (folder / "rectangles.py").write_text(solution)
    return folder


def check(release, *args, **options):
    return run(sys.executable, "check.py", *args, cwd=release, **options).text


def append(release, code):
    with (release / "rectangles.py").open("a", encoding="utf-8") as file:
        file.write(f"\n{code}\n")


def use_stub(release):
    (release / "stub.txt").replace(release / "rectangles.py")


def test_the_reference_passes_and_the_stub_does_not(release):
    assert "All public checks pass: 40 points. The other 60" in check(release)
    use_stub(release)
    assert "Next: 1.1 tightest_fit" in check(release, ok=False)


@pytest.mark.parametrize("task", ["predict", "1.2", "2", "Predict"])
def test_one_task(release, task):
    append(release, "del strips")
    shown = check(release, task)
    assert "predict" in shown and "strips" not in shown and "other 6 " in shown


def test_an_unknown_task(release):
    assert "Did you mean predict?" in check(release, "perdict", ok=False)


def test_a_failure_teaches_the_same_at_home_and_on_the_server(release, built, tmp_path):
    edit(release / "rectangles.py", " if label == 1]", "]")
    shown = check(release, ok=False)
    assert "Hint: The negative examples" in shown and "\x1b" not in shown
    files = {"rectangles.py": (release / "rectangles.py").read_text()}
    served = run_autograder(lay_out(built / "autograder.zip", tmp_path / "root", files))
    assert " ".join(served["tests"][0]["output"].split()) in " ".join(shown.split())
    assert (
        served["tests"][0]["name"] in before_publication(served)
        and served["tests"][0]["name"] in shown
    )
    *imports, call = (
        shown.split("Try it in Python:\n")[1].split("    See it")[0].strip().split("\n")
    )
    pasted = run(sys.executable, "-c", f"{imports[0]}; print({call.strip()})", cwd=release).stdout
    assert f"returned {pasted}" in shown


def test_without_fork_signals_or_utf_8(release, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    plain = {
        "PYTHONPATH": str(tmp_path),
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    append(release, "import os\nassert not hasattr(os, 'fork')")
    assert "skipped" not in check(release, env=plain)
    append(release, "def strips(*args): return [99] * 4\ndef survival(*args): os._exit(3)")
    append(release, "def mean_error(*args):\n    while True: pass")
    shown = check(release, env=plain, ok=False)
    assert shown.isascii() and "epsilon" in shown
    assert [line.split("  ")[-1] for line in shown.splitlines() if line.startswith("x 1.")][:3] == [
        "wrong", "crashed", "over time",
    ]  # fmt: skip


STATE_IN_A_HELPER = """
import decimal, tools
def predict(*args, right=predict):
    tools.used.append(decimal.getcontext())
    tools.used[0].prec = 2
    return right(*args)
def strips(*args, right=strips):
    return None if tools.used or decimal.getcontext().prec == 2 else right(*args)
"""


def test_without_fork_each_task_still_starts_afresh(release, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    (release / "tools.py").write_text("used = []")
    append(release, STATE_IN_A_HELPER)
    assert "All public checks pass" in check(release, env={"PYTHONPATH": str(tmp_path)})


def test_files_named_like_standard_modules_do_no_harm(release):
    for name in ("random", "fractions", "json", "numpy"):
        (release / f"{name}.py").write_text("1/0")
    assert "All public checks pass" in check(release)


def test_it_warns_of_what_would_differ_on_the_server(release):
    (release / "tools.py").write_text("from itertools import batched")
    append(release, "import tools\nopen('log.txt', 'w')\nVARIANT = None")
    edit(release / "rectangles.py", 'VARIANT = "textbook"', "")
    shown = check(release)
    for words in "Hand that in too", "batched will fail", "write files", 'VARIANT = "textbook"':
        assert words in shown


def test_a_bare_python_checks_and_says_what_else_needs_a_package(release):
    bare = sys.executable, "-S", "check.py"
    assert "All public checks pass" in run(*bare, cwd=release).text
    assert "-m pip install matplotlib" in run(*bare, "--plot", cwd=release, ok=False).text
    append(release, "import numpy")
    assert "rectangles.py needs numpy" in run(*bare, cwd=release, ok=False).text


def test_plot_and_figures(release):
    edit(release / "rectangles.py", "a1 <= s <= b1", "a1 < s < b1")
    assert "Drew figures/predict.png" in check(release, "predict", "--plot", ok=False)
    append(release, "def predict(box, points): return 'no'")
    assert "make no picture" in check(release, "predict", "--plot", ok=False)
    append(release, "def error_curve(errors): raise NotImplementedError")
    assert "Skipped error_against_size: error_curve is not" in check(release, "--figures")
    assert (release / "figures/strips_and_fit.png").read_bytes().startswith(b"\x89PNG")


def test_watch_checks_again_on_save(release, solution):
    use_stub(release)
    command = ["timeout", "60", sys.executable, "-S", "check.py", "--watch"]
    with subprocess.Popen(command, cwd=release, stdout=subprocess.PIPE, text=True) as watcher:
        assert any("Watching" in line for line in watcher.stdout)
        (release / "rectangles.py").write_text(solution)
        assert any("All public checks pass" in line for line in watcher.stdout)
        watcher.terminate()


def test_pytest_runs_the_checks_where_a_debugger_can_follow(release):
    command = sys.executable, "-m", "pytest", "-q"
    assert "9 passed" in run(*command, cwd=release).text
    append(release, "def predict(box, points):\n    mine = 6 * 7\n    return {}[mine]")
    debugged = run(*command, "--pdb", input="p mine + 1\nc\n", cwd=release, ok=False).text
    assert "(Pdb) 43" in debugged and "calls.py" not in debugged
    append(release, "def predict(box, points):\n    mine = 7\n    breakpoint()\n    return 0")
    assert (
        "(Pdb) 8"
        in run(*command, "-k", "predict", input="p mine + 1\nq\n", cwd=release, ok=False).text
    )


@pytest.mark.slow
def test_the_requirements_are_enough(release, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(python, "-m", "pip", "install", "-r", "requirements.txt", cwd=release)
    for args in ["check.py"], ["check.py", "--figures"], ["-m", "pytest"]:
        run(python, *args, cwd=release)
    use_stub(release)
    assert "0 of 40" in run(python, "check.py", cwd=release, ok=False).text


DEEP = """
import functools
@functools.cache
def depth(n): return n and 1 + depth(n - 1)
def predict(box, points, right=predict): return right(box, points) if depth(30_000) else None
def strips(atoms, target, eps): return strips(atoms, target, eps)
"""


@pytest.mark.parametrize("site", ["", LIKE_WINDOWS], ids=["linux", "windows"])
def test_deep_recursion_works_and_endless_recursion_is_named(release, tmp_path, site):
    (tmp_path / "sitecustomize.py").write_text(site)
    options = {"env": {"PYTHONPATH": str(tmp_path)}, "ok": False}
    append(release, DEEP)
    shown = check(release, **options)
    assert "RecursionError" in shown and "1.4 strips: " in shown
    tested = run(sys.executable, "-m", "pytest", "-k", "predict or strips", cwd=release, **options)
    assert (
        "RecursionError" in tested.text
        and "FAILED test_rectangles.py::test_public[predict" not in tested.text
    )


def run_pytest(release, *args, **options):
    script = Path(sys.executable).with_name("pytest")
    return run(script, "-q", *args, cwd=release, **options).text


def test_q_at_a_breakpoint_ends_the_run(release):
    append(release, "def predict(box, points):\n    breakpoint()\n    return 0")
    shown = run_pytest(release, "-k", "predict", input="q\n", ok=False)
    assert "Quitting debugger" in shown and "grader failed" not in shown


def test_pytest_is_not_harmed_by_a_file_named_like_a_standard_module(release):
    (release / "fractions.py").write_text("1/0")
    assert " passed" in run_pytest(release)


@pytest.mark.slow
def test_pytest_finds_each_function_of_a_task(tmp_path):
    course = copy_course(tmp_path / "course", "03-sauer")
    manifest = course / "assignments/03-sauer/assignment.toml"
    manifest.write_text(manifest.read_text().replace("drop = true", "drop = false"))
    pacgrade("build", "sauer", "--out", tmp_path, cwd=course)
    release = unzip(tmp_path / "sauer/textbook/student.zip", tmp_path / "release")
    assert "test_public[growth-count_labelings" in run_pytest(
        release, "--co", "-k", "count_labelings"
    )


def test_state_between_calls_is_named_by_both_tools(release):
    append(release, "def sample_size(*a, f=sample_size, memo={}): return memo.setdefault(0, f(*a))")
    assert "depends on earlier calls" in check(release, ok=False)
    assert "depends on earlier calls" in run_pytest(release, "-k", "sample_size", ok=False)


def test_a_file_cannot_be_read_by_its_absolute_path(release):
    append(release, f"def predict(*args): return open({str(release / 'stub.txt')!r}).read()")
    assert "no data files to read" in check(release, ok=False)


OTHER_TYPES = """
import functools, numpy
def respelt(f, change): return functools.wraps(f)(lambda *args: change(f(*args)))
predict = respelt(predict, lambda labels: (bool(y) for y in labels))
tightest_fit = respelt(tightest_fit, numpy.array)
sample_size = respelt(sample_size, Fraction)
exact_risk = respelt(exact_risk, int)
"""


def test_doctest_passes_any_right_spelling_and_fails_a_wrong_value(release):
    command = sys.executable, "-m", "doctest", "rectangles.py"
    append(release, OTHER_TYPES)
    run(*command, cwd=release)
    append(release, "predict = respelt(predict, lambda labels: [*labels][::-1])")
    assert " 1 failure" in run(*command, cwd=release, ok=False).text


@pytest.mark.slow
def test_figures_name_the_dropped_task_and_the_unwritten_class(tmp_path):
    course = copy_course(tmp_path / "course", "06-mistake_bounds")
    manifest = course / "assignments/06-mistake_bounds/assignment.toml"
    manifest.write_text(
        manifest.read_text().replace("mistake_tree = {", "mistake_tree = { drop = true,")
    )
    pacgrade("build", "mistake_bounds", "--out", tmp_path, cwd=course)
    release = unzip(tmp_path / "mistake_bounds/textbook/student.zip", tmp_path / "release")
    shown = check(release, "--figures")
    assert "it needs mistake_tree, which is not among your tasks" in shown
    assert "Halving is not written yet" in shown


FLOAT_LOGARITHMS = """
from math import floor, log2
def wm_bound(share, m): return floor((m + log2(1 / share)) / log2(4 / 3))
"""


@pytest.mark.slow
def test_float_logarithms_are_not_taken_for_a_rounded_constant(tmp_path):
    course = copy_course(tmp_path / "course", "06-mistake_bounds")
    edit(course / "assignments/06-mistake_bounds/assignment.toml", ", drop = true", "")
    pacgrade("build", "mistake_bounds", "--out", tmp_path, cwd=course)
    release = unzip(tmp_path / "mistake_bounds/textbook/student.zip", tmp_path / "release")
    (release / "mistake_bounds.py").write_text(FLOAT_LOGARITHMS)
    shown = check(release, "wm_bound", ok=False)
    assert "float" in shown.partition("Hint: ")[2] and "2.41" not in shown


def test_a_picture_is_offered_only_if_it_can_be_drawn(release):
    append(release, "def predict(box, points): return [1] * len(points)")
    assert "See it" in check(release, "predict", ok=False)
    append(release, "def predict(box, points): return [1]")
    assert "See it" not in check(release, "predict", ok=False)
