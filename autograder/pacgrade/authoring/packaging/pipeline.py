"""Builds the files of a variant, and writes them out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.course.assignment import Assignment, variant_number
from pacgrade.authoring.course.variant_source import VariantSource, variant_sources
from pacgrade.authoring.handout.key import render_key
from pacgrade.authoring.handout.page import render_handout
from pacgrade.authoring.packaging.autograder_zip import autograder_files
from pacgrade.authoring.packaging.cores import on_all_cores
from pacgrade.authoring.packaging.dealing import DEFAULT_VARIANTS, deal, dealt_table
from pacgrade.authoring.packaging.destination import (
    AUTOGRADER,
    DEALT,
    KEY,
    RELEASE,
    check_destination,
    earlier_deal,
    signed,
    write_files,
)
from pacgrade.authoring.packaging.freeze import freeze
from pacgrade.authoring.packaging.leaks import leaks, stray_files
from pacgrade.authoring.packaging.student_zip import release_files
from pacgrade.authoring.packaging.zips import Files, pack, unpack
from pacgrade.lms.roster import Member
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import FrozenVariant


@dataclass
class Built:
    source: VariantSource
    frozen: FrozenVariant
    student_zip: bytes


def build(source: VariantSource) -> Built:
    """Raises UserError rather than return a release that gives anything away."""
    frozen = freeze(source)
    student_zip = pack(release_files(source, frozen, render_handout(source, frozen)))
    refuse(stray_files(source.assignment))  # only now are the handout's includes known
    refuse(leaks(source, frozen, unpack(student_zip)))
    return Built(source, frozen, student_zip)


def refuse(problems: Iterable[str]) -> None:
    if message := "\n".join(dict.fromkeys(problems)):
        raise UserError(message)


def build_into(
    out: Path,
    assignment: Assignment,
    seed: str,
    count: int | None,
    students: list[Member],
    make_ups: Collection[str] = (),
) -> list[Path]:
    """Each variant's folder and, if there are students, one zip for them all. Returns those."""
    folder = out / assignment.name
    if students and not count:
        count = min(DEFAULT_VARIANTS, len(assignment.all_variants(seed)))
    dealt = (
        deal(students, count, earlier_deal(folder, students), make_ups)
        if students and count
        else {}
    )
    last = max([count or 0, *map(variant_number, dealt.values())])
    sources = variant_sources(assignment, last, seed)
    files: Files = {}
    variants = []
    for source, (frozen, own_files) in zip(sources, on_all_cores(_build_variant, sources)):
        variants.append((source, FrozenVariant.from_bytes(frozen)))
        files |= own_files
    if dealt:
        files[DEALT] = dealt_table(students, dealt)
        files[AUTOGRADER] = pack(autograder_files(variants, dealt, students))
    check_destination(folder, files, [frozen for _, frozen in variants])
    write_files(folder, files)
    folders = [folder / source.name for source in sources]
    return [*folders, folder / AUTOGRADER] if dealt else folders


def _build_variant(source: VariantSource) -> tuple[bytes, Files]:
    """The frozen variant, and the files of its folder."""
    built, variant = build(source), source.name
    # The solution comes first: a later build knows it by the zip, or as what it would write.
    return built.frozen.to_bytes(), {
        f"{variant}/solution/{source.assignment.name}.py": source.reference.text.encode(),
        f"{variant}/solution/{KEY}": signed(render_key(source, built.frozen).encode()),
        f"{variant}/{RELEASE}": built.student_zip,
        f"{variant}/{AUTOGRADER}": pack(autograder_files([(source, built.frozen)])),
    }
