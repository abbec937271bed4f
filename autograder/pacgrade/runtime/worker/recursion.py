"""Room for plain recursion some tens of thousands of calls deep, on every supported Python."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# A level of recursion counts up to four times, if it goes through a cache and a generator.
RECURSION_LIMIT = 120_000
STACK_BYTES = 250 * 2**20  # Windows refuses 256 MB
_SURE_STACK_BYTES = 120 * 2**20  # Linux leaves at least 128 MB free below the main stack
_C_RECURSION_UNITS = 250_000

_lifted = threading.local()


class _NoThread(Exception):
    """There is no room for such a stack, so Python's own limit must stay."""


def run_with_deep_stack(function: Callable[[], T]) -> T:
    def run() -> T:
        lift_c_recursion_limit()
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            return function()
        finally:
            sys.setrecursionlimit(before)

    if sys.platform == "emscripten":  # a browser has no threads, and a stack of a fixed size
        return function()
    if _grow_this_stack():
        return run()
    try:
        return _run_in_thread(run)
    except _NoThread:
        return function()


def lift_c_recursion_limit() -> None:
    """From 3.12, calls through C, as `functools.cache` makes, have a limit of their own.

    This lifts it for this thread and its forks.
    """
    if sys.version_info < (3, 12) or hasattr(_lifted, "done"):
        return
    _lifted.done = True
    with suppress(ImportError, AttributeError, ValueError):  # without these, the limit stays
        import ctypes

        api = ctypes.pythonapi
        if sys.version_info < (3, 14):  # the calls are counted, and each of these gives one more
            leave = ctypes.PYFUNCTYPE(None)(("Py_LeaveRecursiveCall", api))
            for _ in range(_C_RECURSION_UNITS):
                leave()
        elif _grow_this_stack():  # Python measured the stack at its start, and must be told
            thread_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", api))()
            top = ctypes.c_size_t.in_dll(api, "__libc_stack_end").value
            arguments = thread_state, top - _SURE_STACK_BYTES, _SURE_STACK_BYTES
            api.PyUnstable_ThreadState_SetStackProtection(*map(ctypes.c_size_t, arguments))


def _grow_this_stack() -> bool:
    """Only Linux can, and only for the main thread. It costs no memory until it is used."""
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return False
    try:
        import resource

        size, most = resource.getrlimit(resource.RLIMIT_STACK)
        if size != resource.RLIM_INFINITY and size < STACK_BYTES:
            resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, most))
    except (ImportError, ValueError, OSError):
        return False
    return True


def _run_in_thread(function: Callable[[], T]) -> T:
    returned: list[T] = []
    raised: list[BaseException] = []

    def run() -> None:
        try:
            returned.append(function())
        except BaseException as error:
            raised.append(error)

    thread = threading.Thread(target=run, daemon=True)
    before = threading.stack_size(STACK_BYTES)
    try:
        thread.start()
    except RuntimeError:
        raise _NoThread from None
    finally:
        threading.stack_size(before)
    while thread.is_alive():
        thread.join(0.05)  # signal handlers run only here, between the waits
    if raised:
        raise raised[0]
    return returned[0]
