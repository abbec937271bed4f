"""Tells a student what to install, for the few things that need more than Python."""

import importlib.util
import sys
from collections.abc import Iterable

from pacgrade.runtime.errors import UserError


def require(packages: Iterable[str], needed_by: str) -> None:
    missing = [name for name in packages if not importlib.util.find_spec(name)]
    if not missing:
        return
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    raise UserError(
        f"{needed_by} needs {' and '.join(missing)}, which this Python lacks. If you made a "
        f"virtual environment, activate it. Otherwise:\n\n"
        f"    {python} -m pip install {' '.join(missing)}"
    )
