"""The rules of the server, applied everywhere, so that a file behaves the same at home.

They explain; they do not protect. Code that gets round them meets the kernel's confinement.
"""

import os
import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

import pacgrade
from pacgrade.runtime.worker.program import compile_student_code, read_source

_FORBIDDEN = {
    "socket.__new__": "use the network",
    **dict.fromkeys(["subprocess.Popen", "os.system", "os.exec", "os.fork"], "start processes"),
    **dict.fromkeys(["os.remove", "os.rename", "os.mkdir", "os.rmdir"], "change files"),
}


class Importer:
    """Serves helper modules from memory, and refuses packages that the server lacks."""

    def __init__(self, files: dict[str, bytes], packages: Collection[str]) -> None:
        self.files = files
        self.packages = packages
        self.installed = {*sys.stdlib_module_names, *packages}
        self._compiled: dict[str, CodeType] = {}
        self._loaded: list[str] = []

    def unload(self) -> None:
        """The next import of each helper module will run it afresh."""
        while self._loaded:
            sys.modules.pop(self._loaded.pop(), None)

    def code_of(self, filename: str) -> CodeType:
        if filename not in self._compiled:
            text = read_source(filename, self.files[filename])
            self._compiled[filename] = compile_student_code(text, filename)
        return self._compiled[filename]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        top, stem = name.partition(".")[0], name.replace(".", "/")
        if top in self.installed or top.startswith("_sysconfigdata"):
            return None
        for filename in f"{stem}/__init__.py", f"{stem}.py":
            if filename in self.files:
                is_package = filename.endswith("/__init__.py")
                return ModuleSpec(name, self, origin=filename, is_package=is_package)  # type: ignore[arg-type]
        if any(filename.startswith(f"{stem}/") for filename in self.files):
            self._loaded.append(name)
            return ModuleSpec(name, None, is_package=True)
        if top in sys.modules:
            return None
        raise ModuleNotFoundError(
            f"the grader has no module {name!r}. It has the standard library, "
            f"{''.join(f'{package}, ' for package in self.packages)}and the .py files you hand in",
            name=name,
        )

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        module.__file__ = module.__spec__.origin
        self._loaded.append(module.__name__)
        exec(self.code_of(module.__file__), vars(module))


def _code_locations(packages: Collection[str]) -> tuple[str, ...]:
    """What Python and its packages need to read. The server's kernel allows no more."""
    folders = [
        os.path.dirname(os.__file__),
        os.path.join(sys.base_prefix, "lib"),
        *pacgrade.__path__,
    ]
    folders += [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    for module in filter(None, map(sys.modules.get, packages)):
        folders += [os.path.dirname(home) for home in getattr(module, "__path__", [])]
    return (*(os.path.join(_normal(folder), "") for folder in folders), "/dev/urandom")


def _normal(path: Any) -> str:
    return os.path.normcase(os.path.normpath(os.fsdecode(path)))


def enforce(importer: Importer) -> None:
    readable = _code_locations(importer.packages)

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in _FORBIDDEN:
            raise PermissionError(f"the grader does not let a submission {_FORBIDDEN[event]}")
        if event == "open" and not isinstance(args[0], int) and args[0] != os.devnull:
            if args[2] & (os.O_WRONLY | os.O_RDWR):
                raise PermissionError("the grader does not let a submission write files")
            if not _normal(args[0]).startswith(readable):
                raise PermissionError("the grader gives a submission no data files to read")

    sys.meta_path.insert(0, importer)
    sys.dont_write_bytecode = True
    sys.breakpointhook = lambda *args, **keywords: None
    sys.addaudithook(audit)
