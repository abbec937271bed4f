"""The engine's files that a zip carries, which are also all that a result depends on."""

from pathlib import Path

PACKAGE = Path(__file__).parents[2]


def shipped_paths() -> list[Path]:
    paths = [PACKAGE / "__init__.py"]
    for package in "kit", "runtime":
        paths += sorted((PACKAGE / package).rglob("*.py"))
    return paths
