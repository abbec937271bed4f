"""A result, as check.py and a notebook show it."""

import os
import sys
from collections.abc import Iterator
from textwrap import indent
from typing import TYPE_CHECKING

from pacgrade.runtime.feedback.wording import explanation, heading, public_summary, task_outcome
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.result import CaseSetResult, Outcome, Result, Status, total

if TYPE_CHECKING:
    from pacgrade.runtime.diagnosis.faulty_line import FaultyLine

PLAIN, GREEN, RED, YELLOW, DIM, BOLD = 0, 32, 31, 33, 2, 1
Line = tuple[str, int]  # with its style

# For terminals that cannot show the course's notation. Greek letters are spelt out by name.
_ASCII = {
    "✓": "+", "✗": "x", "·": "*", "…": "...", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-",
    "→": "->", "∧": "&", "∨": "|", "¬": "~", "²": "^2", "³": "^3", "′": "'", "″": "''", "⊕": "xor",
}  # fmt: skip


def _has_colour() -> bool:
    capable = os.name != "nt" or bool({"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys())
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and capable and wanted


def _spell(character: str) -> str:
    import unicodedata

    name = unicodedata.name(character, "?")
    spelt = name.split()[-1].lower() if name.startswith("GREEK") else character
    return _ASCII.get(character, spelt)


def say(text: str = "", style: int = PLAIN) -> None:
    if "utf" not in (sys.stdout.encoding or "").lower():
        text = "".join(map(_spell, text))
    print(f"\x1b[{style}m{text}\x1b[0m" if style and _has_colour() else text)


def clear() -> None:
    print("\x1b[2J\x1b[H" if _has_colour() else "-" * 60)


def result_lines(
    result: Result, frozen: FrozenVariant, focused: bool, faulty_line: "FaultyLine | None" = None
) -> Iterator[Line]:
    """`focused` is for a run of one task, which also shows what passing code printed."""
    if result.status is Status.UNREADABLE:
        yield from ((f"{note}\n", RED) for note in result.notes)
        return
    tasks = result.by_task()
    for case_sets in tasks.values():
        yield _progress(case_sets, max(map(len, tasks)))
    yield "", PLAIN
    yield from ((f"{note}\n", YELLOW) for note in result.notes)
    printed = "".join(case_set.printed for case_set in result.case_sets)
    if failure := first_to_fix(result):
        yield from _failure_lines(failure, result.file)
        if faulty_line:
            yield f"    Look at {faulty_line.place}", BOLD
            yield f"      {faulty_line.text}\n", PLAIN
    elif focused and printed:
        yield f"Your code printed:\n{indent(printed, '  ')}", PLAIN
    all_points = total(task.points for task in frozen.tasks if task.name in tasks)
    public_points = total(case_set.max_score for case_set in result.case_sets)
    yield public_summary(result, total([all_points, -public_points])), PLAIN


def first_to_fix(result: Result) -> CaseSetResult | None:
    """The first failure in a task that was begun, or else the next task to begin."""
    failing = [case_set for case_set in result.case_sets if not case_set.passed]
    begun = [case_set for case_set in failing if case_set.outcome is not Outcome.NOT_ATTEMPTED]
    return next(iter(begun or failing), None)


def _progress(case_sets: list[CaseSetResult], width: int) -> Line:
    outcome, first = task_outcome(case_sets), case_sets[0]
    symbols = {Outcome.PASSED: ("✓", GREEN), Outcome.NOT_ATTEMPTED: ("-", DIM)}
    symbol, style = symbols.get(outcome, ("✗", RED))
    earned = total(case_set.score for case_set in case_sets)
    possible = total(case_set.max_score for case_set in case_sets)
    points = f"{earned:g}/{possible:g}"
    return f"{symbol} {first.number:<5}{first.task:<{width}}  {points:>9}  {outcome.value}", style


def _failure_lines(case_set: CaseSetResult, filename: str) -> Iterator[Line]:
    if case_set.outcome is Outcome.NOT_ATTEMPTED:
        yield f"Next: {case_set.number} {case_set.task}, in {filename}", BOLD
    else:
        yield f"✗ {heading(case_set)}", RED
    text = "\n".join(filter(None, [explanation(case_set), case_set.trace]))
    yield indent(text, "    ") + "\n", PLAIN
