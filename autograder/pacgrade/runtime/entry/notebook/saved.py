"""Finds the notebook that a kernel belongs to, as it would be handed in."""

import json
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pacgrade.runtime.entry.work import read_files
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.formats.text import counted
from pacgrade.runtime.submission.notebook import code_in
from pacgrade.runtime.submission.upload import Contents


def saved_notebook(
    frozen: FrozenVariant, given: str, variables: Mapping[str, Any]
) -> tuple[Contents, str]:
    """Its code, and words for which notebook it is. `variables` are the kernel's."""
    if "google.colab" in sys.modules and not given:
        name = f"{frozen.assignment}.ipynb"
        return Contents({name: code_in(name, _from_colab())}), "this notebook"
    path = Path(given) if given else _find(frozen, variables)
    if not path or not path.is_file():
        raise UserError(
            f"{given or 'This notebook'} was not found in {Path.cwd()}. Save it, or give its "
            "path: %check PATH.ipynb"
        )
    minutes = int(time.time() - path.stat().st_mtime) // 60
    when = f"{counted(minutes, 'minute')} ago" if minutes > 0 else "within the last minute"
    return read_files([path]), f"{path.name}, as it was saved {when}"


def _from_colab() -> bytes:
    """Colab keeps no file beside the kernel, so its page is asked."""
    try:
        from google.colab import _message

        return json.dumps(_message.blocking_request("get_ipynb", timeout_sec=60)["ipynb"]).encode()
    except Exception:
        raise UserError(
            "Colab did not give this notebook's text. Download it as .ipynb, upload that under "
            "Files, and give its name: %check NAME.ipynb"
        ) from None


def _find(frozen: FrozenVariant, variables: Mapping[str, Any]) -> Path | None:
    for told in variables.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME"):
        for path in [Path(told), Path(Path(told).name)] if told else []:
            if path.suffix == ".ipynb" and path.is_file():
                return path
    # It was renamed, or the editor does not say.
    first_check = f"%check {frozen.tasks[0].name}".encode()
    likely = [path for path in Path().glob("*.ipynb") if first_check in path.read_bytes()]
    return max(likely, key=lambda path: path.stat().st_mtime, default=None)
