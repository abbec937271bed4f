"""Makes the judge's calls on a loaded submission, and turns what comes back into plain data."""

import pickle
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Integral, Number, Rational, Real
from typing import Any

from pacgrade.runtime.formats import wire
from pacgrade.runtime.formats.plain_data import MAX_DEPTH, Handle, TooDeep
from pacgrade.runtime.worker.error_text import Missing, Unsendable, describe
from pacgrade.runtime.worker.probes import Probes

MAX_ITEMS = 1_000_000
MAX_RAISES = 6  # a batch ends after this many exceptions, since the judge needs no more
_COSTLY = (RecursionError, MemoryError)  # one of these is enough


class Aborted(BaseException):
    """The judge has ended a game, and unwinds the student's code."""


class Caller:
    active: "Caller"  # the one whose calls are being unpickled

    def __init__(
        self, module: Any, files: Collection[str], ask: Callable[[bytes], bytes | None]
    ) -> None:
        self.objects = [module]
        self.files = files
        self.ask = ask
        self.lets_through: tuple[type[BaseException], ...] = ()
        self.unreported: set[_StreamEnd] = set()

    def perform(self, calls: list[bytes]) -> Iterator[wire.Frame]:
        Caller.active = self
        raises = 0
        for call in calls:
            if raises == MAX_RAISES:
                yield wire.STOPPED, b""
                return
            try:
                answer = self._call(*pickle.loads(call))
                kind = wire.ANSWER if isinstance(answer, tuple) else wire.LISTED
                frame = kind, self.encode(answer)
                while self.unreported:
                    self.unreported.pop().report()
            except self.lets_through:
                raise
            except BaseException as error:
                raises = MAX_RAISES if isinstance(error, _COSTLY) else raises + 1
                self.unreported.clear()
                traceback.clear_frames(error.__traceback__)  # they may hold all the memory
                frame = wire.RAISED, describe(error, self.files)
            yield frame

    def _call(self, target: int, name: str, args: tuple[Any, ...]) -> Any:
        owner: Any = Probes(self.objects[0]) if target == wire.PROBES else self.objects[target]
        if not name:
            return owner(*args)
        if (function := getattr(owner, name, None)) is None:
            holder = f"Your {type(owner).__name__}" if target else "Your file"
            raise Missing(f"{holder} does not define {name}.")
        if not callable(function):
            kind = type(function).__name__
            raise Missing(f"{name} is of type {kind}, not a function. Is its name used twice?")
        return function(*args)

    def call_back(self, *request: Any) -> Any:
        reply = self.ask(self.encode(request))
        if reply is None:
            raise Aborted
        return pickle.loads(reply)

    def encode(self, value: Any) -> bytes:
        try:
            return wire.encode(value, self._simplify)
        except TooDeep:
            raise Unsendable(
                f"The answer is not plain data: it holds itself, or is over {MAX_DEPTH} deep."
            ) from None

    def _simplify(self, value: Any) -> Any:
        if hasattr(type(value), "tolist"):
            listed = value.tolist()
            is_long_double = type(listed) is type(value)  # `tolist` leaves one as it is
            return float(value) if is_long_double else listed
        if isinstance(value, Number):
            return _plain_number(value)
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, bytes | bytearray):
            return bytes(value)
        if isinstance(value, set | frozenset):
            return frozenset(value)
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, Iterator | Sequence | ValuesView | AbstractSet):
            return _listed(value)
        self.objects.append(value)
        is_error_class = isinstance(value, type) and issubclass(value, BaseException)
        kind = value if is_error_class else type(value)
        return Handle(len(self.objects) - 1, kind.__name__)


def _plain_number(value: Any) -> int | float | Fraction:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    raise Unsendable(f"The answer is not plain data: {value} is not a real number.")


def _listed(items: Iterable[Any]) -> list[Any]:
    listed = list(islice(items, MAX_ITEMS + 1))
    if len(listed) > MAX_ITEMS:
        raise Unsendable(f"The answer has more than {MAX_ITEMS:,} items. Does it ever end?")
    return listed


def stand_in(number: int, kind: str, methods: list[str], is_stream: bool) -> Any:
    """What a `Live` object unpickles as: its methods ask the judge."""
    caller = Caller.active

    def forward(method: str) -> Callable[..., Any]:
        if is_stream and method == "__call__":
            return _StreamEnd(caller, number)
        return lambda _self, *args, **keywords: caller.call_back(number, method, args, keywords)

    return type(kind, (), {method: forward(method) for method in methods})()


class _StreamEnd:
    """Serves calls of a `Stream` from the items that came ahead, and tells the judge later."""

    def __init__(self, caller: Caller, number: int) -> None:
        self._caller, self._number = caller, number
        self._ahead: list[Any] = []
        self._served: list[int] = []

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        size = args[0] if len(args) == 1 and not keywords else None
        if type(size) is not int or not 0 < size <= len(self._ahead):
            return self._ask(args, keywords)
        self._served.append(size)
        self._caller.unreported.add(self)
        items, self._ahead = self._ahead[:size], self._ahead[size:]
        return items

    def report(self) -> None:
        if self._served:
            self._ask((self._served.pop(),), {})

    def _ask(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        served, self._served, self._ahead = self._served, [], []
        items, self._ahead = self._caller.call_back(
            self._number, "__call__", args, keywords, *served
        )
        return items
