"""Picks the file to grade from among those handed in."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from pacgrade.runtime.formats.bundle import DATA, Bundle
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.text import first_few, printable
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.compiled import reachable, written_definitions
from pacgrade.runtime.submission.ipython_code import Mended
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.submission.upload import Contents

_ADDED = re.compile(rb"\s*(#|get_ipython\()")


class Refused(Exception):
    """The submission cannot be graded; the message tells the student why."""


def without_release(contents: Contents, bundle: Bundle) -> Contents:
    """Less the files of student.zip that are not the student's to write."""
    folders = "|".join(["pacgrade", DATA, *bundle.index.libraries])
    scripts = rf"check\.py|conftest\.py|test_{bundle.assignment}\.py"
    in_release = re.compile(rf"(.*/)?({scripts}|({folders})/.*)")
    sources = {
        path: source
        for path, source in contents.sources.items()
        if not in_release.fullmatch(path) or _is_work(path, source, bundle)
    }
    others = [path for path in contents.others if not in_release.fullmatch(path)]
    return replace(contents, sources=sources, others=others)


def _is_work(path: str, source: bytes, bundle: Bundle) -> bool:
    """For a file that only happens to stand where the release has one."""
    return _is_named(path, bundle.assignment) or bool(Submission(path, source).declared_variant)


def choose(contents: Contents, bundle: Bundle) -> Submission:
    if contents.refusal:
        raise Refused(contents.refusal)
    contents, module = without_release(contents, bundle), bundle.assignment
    mended = {path: Mended(path, source) for path, source in contents.sources.items()}
    sources = {path: each.source for path, each in mended.items()}
    candidates = _candidates(sources, bundle)
    best = _best(candidates, sources, bundle)
    if len({sources[path] for path in best}) != 1:
        raise Refused(_why_none(best, contents, module))
    path = best[0]
    submission = Submission.among(sources, path)
    if path not in (f"{module}.py", f"{module}.ipynb"):
        submission.notes.append(f"Graded the file {submission.path}.")
    submission.notes += map(printable, mended[path].notes)
    if place := printable(mended[path].lost_definition):
        text = f"A cell with a definition was skipped: {place} is wrong, or too new a Python."
        submission.flags.append(Flag(FlagKind.BROKEN_CELL, text))
    unread = [other for other in contents.unread if module in other.lower()]
    rivals = [other for other in candidates if _differ(sources[other], sources[path])]
    if rivals:
        imported = reachable(submission.source, submission.helpers).values()
        rivals = [other for other in rivals if sources[other] not in imported]
    if passed_over := printable(first_few(rivals + unread)):
        submission.notes.append(f"Not graded: {passed_over}. Hand in only one file of answers.")
        text = f"Graded {submission.path}, but the work may be in {passed_over}."
        submission.flags.append(Flag(FlagKind.SEVERAL_FILES, text))
    return submission


def _differ(one: bytes, other: bytes) -> bool:
    """In more than what exporting a notebook adds or leaves out."""
    return one != other and _code_lines(one) != _code_lines(other)


def _code_lines(source: bytes) -> list[bytes]:
    lines = [line.rstrip() for line in source.splitlines()]
    return [line for line in lines if line not in (b"", b"pass") and not _ADDED.match(line)]


def _task_names(bundle: Bundle) -> set[str]:
    return {name for task in bundle.frozen().tasks for name in task.names}


def _best(candidates: list[str], sources: dict[str, bytes], bundle: Bundle) -> list[str]:
    """Among scripts the name decides. A notebook is chosen if it answers the most tasks."""
    module = bundle.assignment
    notebooks = list(filter(is_notebook, candidates))
    scripts = _best_named([path for path in candidates if not is_notebook(path)], sources, module)
    if not notebooks or len(candidates) == 1:
        return scripts or notebooks

    def answered(path: str) -> int:
        helpers = reachable(sources[path], Submission.among(sources, path).helpers)
        written = [
            written_definitions(each, _task_names(bundle))
            for each in [sources[path], *helpers.values()]
        ]
        return len({name for each in written for name in each if each[name]})

    counts = {path: answered(path) for path in [*scripts, *notebooks]}
    fullest = [path for path, count in counts.items() if count == max(counts.values())]
    return [path for path in scripts if path in fullest] or _best_named(fullest, sources, module)


def _candidates(sources: dict[str, bytes], bundle: Bundle) -> list[str]:
    """The files that look like an answer. The stub is one only if no other is."""
    if len(sources) == 1:
        return list(sources)
    task_names = _task_names(bundle)
    answers, stubs, others = [], [], []
    for path, source in sources.items():
        name = PurePosixPath(path).name.lower()
        written = written_definitions(source, task_names)
        if any(written.values()):
            answers.append(path)
        elif name.startswith("test_"):
            continue
        elif written or not source.strip():
            stubs.append(path)
        elif _is_named(path, bundle.assignment) or Submission(path, source).declared_variant:
            answers.append(path)
        else:
            others.append(path)
    # A stub that imports its answers from a helper is the file to run.
    for path in stubs:
        if _is_named(path, bundle.assignment):
            imported = reachable(sources[path], Submission.among(sources, path).helpers).values()
            if any(sources[answer] in imported for answer in answers):
                answers.append(path)
    similar = [path for path in others if bundle.assignment in PurePosixPath(path).name.lower()]
    return answers or similar or stubs or others


def _is_named(path: str, module: str) -> bool:
    return PurePosixPath(path).name.lower() in (f"{module}.py", f"{module}.ipynb")


def _best_named(paths: list[str], sources: dict[str, bytes], module: str) -> list[str]:
    named = [path for path in paths if _is_named(path, module)]
    if named:
        least_depth = min(path.count("/") for path in named)
        return [path for path in named if path.count("/") == least_depth]
    names = {path: PurePosixPath(path).name.lower() for path in paths}
    copy = re.compile(rf"{module}[ _-]*(\(?\d+\)?)?\.(py|ipynb)(\.txt|\.json)?")
    copies = [path for path in paths if copy.fullmatch(names[path])]
    declaring = [path for path in paths if Submission(path, sources[path]).declared_variant]
    similar = [path for path in paths if module in names[path]]
    return copies or declaring or similar or paths


def _why_none(candidates: list[str], contents: Contents, module: str) -> str:
    if candidates:
        found = f"found {first_few(sorted(candidates), 10)}, and cannot tell which to grade"
    elif contents.unread:
        found = first_few([f"{path} {why}" for path, why in contents.unread.items()], 3)
    elif paths := sorted([*contents.sources, *contents.others]):
        found = f"found {first_few(paths, 10)}, and none is a .py file or a notebook of yours"
    else:
        found = "found no file"
    advice = f"Hand in one file, named {module}.py or {module}.ipynb."
    return f"Expected {module}.py, but {printable(found)}. {advice}"
