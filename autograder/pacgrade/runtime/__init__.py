"""All that ships in the zips, besides `kit`. It runs on Python 3.10, with no package."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def shipped_paths() -> list[Path]:
    """The engine's files that a zip carries, which are also all that a result depends on."""
    paths = [PACKAGE / "__init__.py"]
    for package in "kit", "runtime":
        paths += sorted((PACKAGE / package).rglob("*.py"))
    return paths
