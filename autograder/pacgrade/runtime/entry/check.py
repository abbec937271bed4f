"""Where check.py starts."""

from pacgrade.runtime.garbage import collect_rarely
from pacgrade.runtime.isolation.interpreters import start_interpreter


def main(here: str) -> int:
    collect_rarely()
    started = start_interpreter([], confined=False)
    try:
        # Imported only now, while that interpreter starts on another core.
        from pacgrade.runtime.entry.check_options import run

        return run(here, started)
    except KeyboardInterrupt:
        return 130
    finally:
        if started:
            started.close()
