"""Objects that stay with the judge while a submission calls them."""

from functools import cache
from types import FunctionType
from typing import Any, NoReturn

from pacgrade.kit.notation import as_python

_LONGEST_ARGUMENT = 10_000


class Live:
    """Pass an instance to a student's function, and the student gets a stand-in for it.

    The stand-in has the public methods (and `__call__`) and none of the attributes. Methods run in
    the judge, so they can count and record. Their arguments are the student's: read them with the
    `as_…` readers, and raise `Wrong` to end the game.
    """

    class StaysWithJudge(TypeError):
        """Raised by an attempt to pickle one."""

    _made_with: tuple[tuple[Any, ...], dict[str, Any]]

    def __new__(cls, *args: Any, **keywords: Any) -> Any:
        live = super().__new__(cls)
        live._made_with = (args, keywords)
        return live

    def __repr__(self) -> str:
        """The expression that makes it anew, for the call that a student pastes."""
        args, keywords = self._made_with
        written = [as_python(arg, _LONGEST_ARGUMENT) for arg in args]
        written += [f"{name}={as_python(arg, _LONGEST_ARGUMENT)}" for name, arg in keywords.items()]
        return f"{type(self).__name__}({', '.join(written)})"

    def __reduce__(self) -> NoReturn:
        kind = type(self).__name__
        raise Live.StaysWithJudge(f"{kind}(…) cannot be stored in a case: make it in the check")

    @classmethod
    @cache
    def _methods(cls) -> list[str]:
        names = [name for name in dir(cls) if name == "__call__" or not name.startswith("_")]
        return [name for name in names if isinstance(getattr(cls, name), FunctionType)]


class Stream(Live):
    """A `Live` whose call `stream(n)` gives a list of its next n items.

    The stand-in holds a few items ahead, so that a student who asks for them singly does not wait
    for the judge each time. The judge is told of every call, but of some a little later.
    """

    def _upcoming(self, count: int) -> list[Any]:
        """So many of the next items, which later calls will still give."""
        raise NotImplementedError
