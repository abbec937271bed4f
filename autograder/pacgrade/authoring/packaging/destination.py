"""Checks, before anything is written, that a build replaces only its own, and no one's variant."""

import os
import re
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from pacgrade.authoring.packaging.zips import DATE
from pacgrade.kit import Variant
from pacgrade.lms.roster import Member, read_roster
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.autograder_zip import open_autograder
from pacgrade.runtime.formats.bundle import DATA
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.formats.frozen import FrozenVariant

AUTOGRADER, RELEASE, DEALT = "autograder.zip", "student.zip", "variants.csv"
KEY = "key.html"
DEALT_COLUMNS = ["email", "id", "name", "variant"]


def check_destination(folder: Path, files: Mapping[str, bytes]) -> None:
    """`files` are by path from `folder`, which is the assignment's."""
    for name, data in files.items():
        path = folder / name
        if os.path.lexists(path) and not _is_ours(path, data):
            raise UserError(
                f"pacgrade did not write {path}, or it was edited since. Move it, or choose "
                "another --out."
            )


def check_same_seed(folder: Path, seed_digest: str, variants: dict[str, Variant]) -> None:
    """Of the variants that the folder already holds. `variants` are those about to be built."""
    paths = [folder / AUTOGRADER, *sorted(folder.glob(f"v*/{AUTOGRADER}"))]
    for path in filter(_is_our_zip, paths):
        with open_autograder(path) as bundle:
            for old in map(bundle.frozen, bundle.variants):
                if _is_of_another_seed(old, seed_digest, variants):
                    raise UserError(
                        f"{path} holds {old.name} from another seed, and students may have it. Use "
                        f"the same --seed as then, or another --out. If nobody has it, delete "
                        f"{folder}."
                    )


def earlier_deal(folder: Path, students: list[Member]) -> dict[str, str]:
    """By email: from the last build into the folder, or else from the roster's variant column."""
    dealt = {}
    for student in students:
        if re.fullmatch(r"v\d\d+", variant := student.cells.get("variant", "")):
            dealt[student.email] = variant
    if _is_our_zip(folder / AUTOGRADER):
        with open_autograder(folder / AUTOGRADER) as bundle:
            dealt |= bundle.index.variant_by_email
    return dealt


def signed(page: bytes) -> bytes:
    """With a digest at its end, by which a later build knows that nobody has edited it."""
    return page + f"<!-- {sha256(page).hexdigest()[:16]} -->\n".encode()


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)


def _is_ours(path: Path, new: bytes) -> bool:
    """Told from the file itself, so that it holds for a copied folder and any earlier release."""
    if not path.is_file():
        return False
    if path.read_bytes() == new:
        return True
    if path.suffix == ".zip":
        return _is_our_zip(path)
    if path.name == KEY:
        page = path.read_bytes()
        return signed(page.rpartition(b"<!--")[0]) == page
    beside = path.with_name(AUTOGRADER) if path.name == DEALT else path.parent.with_name(AUTOGRADER)
    if not _is_our_zip(beside):
        return False
    with open_autograder(beside) as bundle:
        if path.name != DEALT:
            return path.read_bytes() == bundle.source(bundle.variants[0], "reference")
        try:
            roster = read_roster(path)
        except UserError:
            return False
        listed = {member.email: member.cells.get("variant") for member in roster.members}
        return (
            roster.header == DEALT_COLUMNS
            and listed.items() <= bundle.index.variant_by_email.items()
        )


def _is_our_zip(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        has_index = any(name.endswith(f"{DATA}/index.json") for name in archive.namelist())
        return has_index and all(info.date_time == DATE for info in archive.infolist())


def _is_of_another_seed(old: FrozenVariant, seed_digest: str, new: dict[str, Variant]) -> bool:
    if old.seed_digest:
        return old.seed_digest != seed_digest
    return old.name in new and old.parameters != vars(new[old.name])  # format 1 has no digest
