"""Python's collector of cycles, as it suits a command's own process."""

import atexit
import gc


def collect_rarely() -> None:
    """Imports, cases and answers make many objects and little garbage."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # or leaving would walk them all again
