"""Words for what went wrong in a submission, with the student's lines and none of ours."""

import linecache
import traceback
from collections.abc import Collection, Iterable
from types import FrameType

from pacgrade.runtime.formats import wire
from pacgrade.runtime.submission.cells import place

MAX_MESSAGE = 500
SHOWN_FRAMES = 3
NOTABLE_DEPTH = 900


class Missing(NotImplementedError):
    """The submission lacks the function that a check calls."""


class Unsendable(Exception):
    """An answer cannot be turned into plain data."""


def summary(error: BaseException) -> str:
    """Such as "KeyError: 3"."""
    try:
        message = str(error)[:MAX_MESSAGE]
    except Exception:
        message = ""
    advice = {
        EOFError: "the grader types nothing, so input() has nothing to read",
        RecursionError: "the recursion went too deep, or never ends",
        SystemExit: "the code called exit(), where it should return",
    }
    return ": ".join(filter(None, [type(error).__name__, advice.get(type(error), message)]))


def place_of(filename: str, line: int) -> str:
    return place(filename, linecache.getlines(filename), line)


def locate(frames: Iterable[tuple[FrameType, int]], files: Collection[str]) -> str:
    """The innermost of the student's own lines, given frames from the outermost in."""
    own = [
        (frame.f_code, line or frame.f_code.co_firstlineno)  # a loop's jump back has no line
        for frame, line in frames
        if frame.f_code.co_filename in files
    ]
    lines = "".join(
        f"\n  {place_of(code.co_filename, line)}, in {code.co_name}: "
        + linecache.getline(code.co_filename, line).strip()[:200]
        for code, line in dict.fromkeys(own[-SHOWN_FRAMES:])
    )
    if len(own) > NOTABLE_DEPTH:
        lines += "\nThe recursion was very deep by then. Does it always reach its base case?"
    return lines


def locate_error(error: BaseException, files: Collection[str]) -> str:
    return locate(traceback.walk_tb(error.__traceback__), files)


def encode_error(outcome: str, text: str, kinds: Iterable[str] = ()) -> bytes:
    return wire.encode((outcome, text.encode(errors="replace").decode(), list(kinds)))


def over_time(
    seconds: float, frames: Iterable[tuple[FrameType, int]], files: Collection[str]
) -> bytes:
    text = (
        f"The task used up its {seconds:g} s of CPU time. Is a loop endless, or does it "
        f"try too many things, or the same thing many times?{locate(frames, files)}"
    )
    return encode_error("over time", text)


def describe(error: BaseException, files: Collection[str]) -> bytes:
    where = locate_error(error, files)
    if isinstance(error, Missing):
        outcome, text = "not attempted", str(error)
    elif isinstance(error, NotImplementedError):
        outcome, text = "not attempted", f"This is not written yet.{where}"
    elif isinstance(error, MemoryError):
        outcome, text = "over memory", f"It asked for more memory than a task may use.{where}"
    elif isinstance(error, Unsendable):
        outcome, text = "wrong", str(error)
    else:
        outcome, text = "crashed", f"It raised {summary(error)}{where}"
    return encode_error(outcome, text, [kind.__name__ for kind in type(error).__mro__])
