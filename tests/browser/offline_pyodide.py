"""Puts together, from npm and PyPI, enough of Pyodide to run a notebook with no network.

It has no matplotlib, of which PyPI has no wheel for Pyodide.

Usage: python tests/browser/offline_pyodide.py DIR
"""

import json
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename

WANTED = ["ipython", "jedi", "micropip", "numpy"]
NUMPY = "2.6.0"  # PyPI has no wheel of the one in Pyodide's list
# The kernel would ask PyPI for it, since Pyodide has none.
COMM = {
    "name": "comm",
    "version": "0.2.3",
    "imports": ["comm"],
    "depends": [],
    "install_dir": "site",
    "package_type": "package",
}


def fetch_runtime(folder):
    if not shutil.which("npm"):
        sys.exit("Pyodide comes from npm. Install Node.js, which has it.")
    with tempfile.TemporaryDirectory() as scratch:
        command = ["npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        shutil.unpack_archive(next(Path(scratch).glob("*.tgz")), scratch)
        shutil.copytree(Path(scratch, "package"), folder)


def with_dependencies(names, packages):
    found = {}
    for name in map(canonicalize_name, names):
        found |= {name: packages[name], **with_dependencies(packages[name]["depends"], packages)}
    return found


def fetch_wheels(folder, lock):
    info = lock["info"]
    command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--dest", folder]
    command += ["--only-binary", ":all:", "--python-version", info["python"]]
    command += ["--platform", f"pyemscripten_{info['abi_version']}_wasm32"]
    command += [f"{name}=={each['version']}" for name, each in lock["packages"].items()]
    subprocess.run(command, check=True)
    for wheel in folder.glob("*.whl"):
        entry = lock["packages"][parse_wheel_filename(wheel.name)[0]]
        entry |= {"file_name": wheel.name, "sha256": sha256(wheel.read_bytes()).hexdigest()}


def main(folder):
    if folder.exists() and not (folder / PYODIDE_LOCK).exists():
        sys.exit(f"{folder} holds something else.")
    draft = folder.with_name(f"{folder.name}-draft")
    shutil.rmtree(draft, ignore_errors=True)
    fetch_runtime(draft)
    lock = json.loads((draft / PYODIDE_LOCK).read_bytes())
    lock["packages"] = {**with_dependencies(WANTED, lock["packages"]), "comm": COMM}
    lock["packages"]["numpy"]["version"] = NUMPY
    fetch_wheels(draft, lock)
    (draft / PYODIDE_LOCK).write_text(json.dumps(lock))
    (draft / "pyodide.mjs").touch()  # npm dates it 1985, and make goes by its date
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
