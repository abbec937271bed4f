"""What a student waits for: check.py, and a notebook's `%check`."""

import json
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_client.manager import KernelManager
from otter_floor import Floor
from timing import Rows, against, once, seconds

from samples import Samples

WITHOUT_FORK = "import os, runpy; del os.fork; runpy.run_path('check.py', run_name='__main__')"


def _check(samples: Samples, code: str, *arguments: str, **options: Any) -> float:
    release = samples.folder / "release"
    if not release.exists():
        shutil.unpack_archive(samples.release, release)
        (release / "no_fork.py").write_text(WITHOUT_FORK)
    (release / f"{samples.name}.py").write_text(code, encoding="utf-8")
    return seconds(sys.executable, *arguments, cwd=release, **options)


def passing_check(samples: Samples, floor: Floor, repeats: int) -> Rows:
    forking = [_check(samples, code, "check.py", repeats=repeats) for code in samples.right]
    # Its runs are long, and the caches are full by now.
    spawning = [_check(samples, code, "no_fork.py", repeats=repeats // 2) for code in samples.right]
    return {
        "`check.py`, slowest": against(floor.check, max(forking)),
        "`check.py` without fork, slowest": against(floor.check, max(spawning)),
    }


def failing_check(samples: Samples) -> Rows:
    """Each bug is in the reference, so the difference is what the failure and its search cost."""
    passing = _check(samples, samples.right[0], "check.py", repeats=3)
    more = [_check(samples, code, "check.py", status=1) - passing for code in samples.buggy]
    return {"`check.py` on a bug takes more, median and most": _median_and_most(more)}


def figures(samples: Samples) -> Rows:
    drawing = _check(samples, samples.right[0], "check.py", "--figures", repeats=3)
    return {"`check.py --figures`": f"{drawing:.1f} s"}


def notebook_check(samples: Samples) -> Rows:
    times = [
        each
        for code in samples.right
        for each in _warm_checks(samples.notebook(code), samples.folder)
    ]
    return {"A notebook's warm `%check TASK`, median and most": _median_and_most(times)}


@contextmanager
def _kernel(folder: Path) -> Iterator[Any]:
    manager = KernelManager(transport="ipc", ip=str(folder / "kernel"))
    manager.start_kernel(cwd=str(folder))
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def _warm_checks(notebook: str, folder: Path) -> list[float]:
    """Runs the cells in a real kernel, and times the second run of each task's check."""
    times = []
    with _kernel(folder) as kernel:

        def execute(text: str) -> str:
            messages: list[Any] = []
            reply = kernel.execute_interactive(text, output_hook=messages.append, timeout=60)
            assert reply["content"]["status"] == "ok", reply["content"]
            return str([message["content"].get("data") for message in messages])

        for cell in json.loads(notebook)["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] != "code" or text == "%check":
                continue
            shown = execute(text)
            if text.startswith("%check"):
                assert "✓" in shown and "✗" not in shown, shown
                times.append(once(partial(execute, text)))
    return times


def _median_and_most(times: list[float]) -> str:
    return f"{statistics.median(times):.2f} s, {max(times):.2f} s"
