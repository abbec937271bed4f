"""JupyterLite, in which a student works on a notebook with nothing installed."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from pacgrade.authoring.packaging.staging import StagedFiles
from pacgrade.authoring.packaging.zips import Files
from pacgrade.authoring.site.folder import digest
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant

FOLDER = "jupyter-lite"  # no assignment's name has a hyphen
_PACKAGES = "jupyterlite-core", "jupyterlite-pyodide-kernel"
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_PYODIDE, _PYODIDE_ENTRY = "static/pyodide", "pyodide.mjs"
_LISTING = "all.json"
_DOWNLOAD_BUTTON = {
    "name": "download",
    "command": "docmanager:download",  # it saves first
    "label": "Download to hand in",
    "rank": 60,
}
_CONFIG = {
    "appUrl": "./tree",
    "faviconUrl": "./tree/favicon.ico",
    "contentsAllJsonFile": _LISTING,
    "disabledExtensions": [
        "@jupyter-notebook/notebook-extension:checkpoints",  # would show the listing's fixed date
        "@jupyter-notebook/notebook-extension:tab-icon",  # asks for icons that the app lacks
    ],
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
        "@jupyterlab/notebook-extension:panel": {"toolbar": [_DOWNLOAD_BUTTON]},
    },
}
# JupyterLite also reads settings from this notebook's metadata, so those that vary go there.
_VARYING_CONFIG = f"{FOLDER}/jupyter-lite.ipynb"


def installed_version() -> str:
    """Of all that `app_files` depends on. Empty without the extra."""
    try:
        return " ".join([*map(metadata.version, _PACKAGES), digest(json.dumps(_CONFIG).encode())])
    except metadata.PackageNotFoundError:
        return ""


def notebook_path(frozen: FrozenVariant) -> str:
    """A browser keeps a student's copy by the site's address and this path, and prefers it.

    So the path stays the same when a notebook is corrected, and differs with the seed.
    """
    name = f"{frozen.assignment}.ipynb"
    return f"{frozen.name}-{frozen.seed_digest}/{name}" if frozen.seed_digest else name


def notebook_file(path: str) -> str:
    return f"{FOLDER}/files/{path}"


def notebook_link(path: str) -> str:
    return f"{FOLDER}/notebooks/index.html?path={quote(path)}"


def files_link(path: str) -> str:
    """To the folder of the student's own copy."""
    folder = path.rpartition("/")[0]
    return f"{FOLDER}/tree/index.html" + (f"?path={quote(folder)}" if folder else "")


def app_files() -> StagedFiles:
    """With the kernel as its only extension, whatever others are installed."""
    kernel = metadata.distribution(_PACKAGES[1])
    extension = next(
        Path(str(kernel.locate_file(path))).resolve().parent
        for path in kernel.files or []
        if path.match(f"{_KERNEL}/package.json")
    )
    config = {
        "apps": ["notebooks", "tree", "edit"],
        "federated_extensions": [str(extension)],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": FOLDER,
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "jupyter_lite_config.json").write_text(
            json.dumps({"LiteBuildConfig": config})
        )
        Path(scratch, "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": _CONFIG}))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            raise UserError(f"JupyterLite could not be built. Try --no-browser.\n{done.stderr}")
        Path(scratch, _VARYING_CONFIG).unlink()
        return _read_folder(Path(scratch, FOLDER), FOLDER)


def pyodide_files(folder: Path) -> StagedFiles:
    if not (folder / _PYODIDE_ENTRY).is_file():
        raise UserError(
            f"--pyodide: {folder} has no {_PYODIDE_ENTRY}. Name the folder pyodide/ of an "
            "unpacked release of Pyodide."
        )
    return _read_folder(folder, f"{FOLDER}/{_PYODIDE}")


def config_files(paths: Iterable[str], has_pyodide: bool) -> Files:
    """What changes with the site: where Pyodide is, and the lists of the notebooks."""
    kernel = {"pyodideUrl": f"./{_PYODIDE}/{_PYODIDE_ENTRY}"} if has_pyodide else {}
    config = {"jupyter-config-data": {"litePluginSettings": {f"{_KERNEL}:kernel": kernel}}}
    holder = {"cells": [], "metadata": {"jupyter-lite": config}, "nbformat": 4, "nbformat_minor": 5}
    return {_VARYING_CONFIG: json.dumps(holder).encode(), **_listings(paths)}


def _listings(paths: Iterable[str]) -> Files:
    """JupyterLite's own would take all of jupyter-server, and every earlier week's notebook."""
    children = defaultdict(set)
    for path in map(PurePosixPath, paths):
        for each in [path, *path.parents][:-1]:
            children[each.parent].add(each)
    return {
        str(FOLDER / PurePosixPath("api/contents", folder, _LISTING)): json.dumps(
            {"content": [_model(each) for each in sorted(listed)]}
        ).encode()
        for folder, listed in children.items()
    }


def _model(path: PurePosixPath) -> dict[str, object]:
    """As Jupyter's Contents API lists a file or a folder."""
    time = "2020-01-01T00:00:00Z"
    return {
        "name": path.name,
        "path": str(path),
        "type": "notebook" if path.suffix else "directory",
        "created": time,
        "last_modified": time,
        "writable": True,
        **dict.fromkeys(["content", "format", "mimetype", "size"]),
    }


def _read_folder(folder: Path, prefix: str) -> StagedFiles:
    files = StagedFiles()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        files.add({f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()})
    return files
