"""What a Python file imports and defines, read from its compiled code without running it."""

import dis
import warnings
from collections.abc import Collection, Iterator
from functools import lru_cache
from inspect import CO_NEWLOCALS
from types import CodeType

_IMPORT_NAME = dis.opmap["IMPORT_NAME"]
_IMPORTING_FUNCTIONS = {"__import__", "import_module"}
_STUB_NAMES = ("NotImplementedError",)


@lru_cache(maxsize=64)
def imported_modules(source: bytes) -> frozenset[str]:
    """The top-level modules, and `numpy.random` if it may be used. Empty if it cannot compile."""
    modules: set[str] = set()
    names: set[str] = set()
    for code in all_code(source):
        names.update(code.co_names)
        if _IMPORT_NAME in code.co_code[::2]:  # or reading each instruction is slow, and in vain
            instructions = dis.get_instructions(code)
            modules.update(step.argval for step in instructions if step.opcode == _IMPORT_NAME)
        if _IMPORTING_FUNCTIONS.intersection(code.co_names):
            modules.update(value for value in code.co_consts if isinstance(value, str))
    found = {module.partition(".")[0] for module in modules}
    if "numpy" in found and not names.isdisjoint({"random", "numpy.random"}):
        found.add("numpy.random")
    return frozenset(found)


def reachable(source: bytes, files: dict[str, bytes]) -> dict[str, bytes]:
    """Those of the files, by path, that the source imports, directly or through others."""
    found: dict[str, bytes] = {}
    pending = [source]
    while pending and len(found) < len(files):
        modules = imported_modules(pending.pop())
        for path in files.keys() - found.keys():
            if path.removesuffix(".py").partition("/")[0] in modules:
                found[path] = files[path]
                pending.append(files[path])
    return found


def all_imports(source: bytes, helpers: dict[str, bytes]) -> set[str]:
    """The modules that the source imports, itself or through those helpers."""
    sources = [source, *reachable(source, helpers).values()]
    return {module for each in sources for module in imported_modules(each)}


def written_definitions(source: bytes, names: Collection[str]) -> dict[str, bool]:
    """Those of the names that the file defines, each with whether it is more than a stub's."""
    module = _compile(source)
    if not module:
        return {name: True for name in names if f"def {name}(".encode() in source}
    written: dict[str, bool] = {}
    for definition in module.co_consts:
        if isinstance(definition, CodeType) and definition.co_name in names:
            functions = [code for code in _within(definition) if _is_students(code)]
            written[definition.co_name] = any(code.co_names != _STUB_NAMES for code in functions)
    return written


def all_code(source: bytes) -> list[CodeType]:
    """The module's own, and then all within it. Empty if it cannot compile."""
    return list(_within(_compile(source)))


def _is_students(code: CodeType) -> bool:
    """A function, rather than a class's body or what Python makes of annotations."""
    return bool(code.co_flags & CO_NEWLOCALS) and code.co_name != "__annotate__"


def compile_error(source: bytes) -> tuple[int, str] | None:
    """Its line, or 0, and what it is."""
    error = _code_or_error(source)
    if isinstance(error, SyntaxError):
        return error.lineno or 0, f"{type(error).__name__}: {error.msg}"
    return None if isinstance(error, CodeType) else (0, type(error).__name__)


def _compile(source: bytes) -> CodeType | None:
    code = _code_or_error(source)
    return code if isinstance(code, CodeType) else None


@lru_cache(maxsize=8)
def _code_or_error(source: bytes) -> CodeType | Exception:
    # Not `ast.parse`, with which a deeply nested expression crashes Python 3.10.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return compile(source, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error.with_traceback(None)


def _within(outermost: CodeType | None) -> Iterator[CodeType]:
    pending = [outermost] if outermost else []
    while pending:
        code = pending.pop()
        yield code
        pending += [value for value in code.co_consts if isinstance(value, CodeType)]
