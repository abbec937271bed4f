"""Runs the real commands, as a user would."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import tomli

ROOT = Path(__file__).parent.parent
# The engine's tests expect these, whatever the course's own default set is.
POINTS = {
    "tightest_fit": 12,
    "predict": 10,
    "exact_risk": 14,
    "strips": 14,
    "sample_size": 8,
    "survival": 9,
    "miss_probability": 14,
    "mean_error": 10,
    "error_curve": 9,
}


def run(*command, ok=True, env=None, **options):
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        errors="replace",
        env={**os.environ, **(env or {})},
        **options,
    )
    done.text = done.stdout + done.stderr
    assert ok is None or (done.returncode == 0) is ok, done.text
    return done


def pacgrade(*args, cwd=ROOT, **options):
    return run(sys.executable, "-m", "pacgrade", *args, cwd=cwd, **options)


def unzip(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder


def files_in(root):
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    path.write_text(text.replace(old, new), encoding="utf-8")


def copy_course(folder, name="01-rectangles"):
    """A course of one of our assignments, to change at will."""
    for part in ("lib", f"assignments/{name}", f"solutions/{name}"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for part in ("course.toml", "constraints.txt"):
        shutil.copy(ROOT / part, folder)
    if name == "01-rectangles":
        keep_expected_tasks(folder / f"assignments/{name}/assignment.toml")
    return folder


def keep_expected_tasks(manifest):
    lines = ['title = "Learning rectangles"', "", "[tasks]"]
    for task, entry in tomli.loads(manifest.read_text(encoding="utf-8"))["tasks"].items():
        keys = f"points = {POINTS[task]}" if task in POINTS else "points = 1, drop = true"
        names = f", names = {json.dumps(entry['names'])}" if "names" in entry else ""
        lines.append(f"{task} = {{ {keys}{names} }}")
    manifest.write_text("\n".join([*lines, ""]), encoding="utf-8")


def lay_out(autograder, root, files, emails=None):
    """Gradescope's folders, with these files handed in."""
    unzip(autograder, root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    (root / "results").mkdir()
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    if emails is not None:
        users = [{"email": email} for email in emails]
        (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
    return root


def run_autograder(root, **env):
    run(root / "run_autograder", env={"PACGRADE_PYTHON": sys.executable, **env})
    return json.loads((root / "results/results.json").read_bytes())


def before_publication(result):
    """All the text that a student sees at once."""
    shown = [test for test in result["tests"] if test["visibility"] == "visible"]
    return "\n".join([result["output"], *(f"{x['name']}\n{x['output']}" for x in shown)])
