"""Builds the files of a variant, and writes them out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.course.assignment import Assignment, variant_number
from pacgrade.authoring.course.variant_source import VariantSource, variant_sources
from pacgrade.authoring.handout.key import render_key
from pacgrade.authoring.handout.page import render_handout
from pacgrade.authoring.packaging.autograder_zip import autograder_files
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
    builds = [build(source) for source in variant_sources(assignment, last, seed)]
    files = _files(builds, students, dealt)
    check_destination(folder, files, [built.frozen for built in builds])
    write_files(folder, files)
    folders = [folder / built.source.name for built in builds]
    return [*folders, folder / AUTOGRADER] if dealt else folders


def _files(builds: list[Built], students: list[Member], dealt: dict[str, str]) -> Files:
    name = builds[0].source.assignment.name
    files = {}
    for built in builds:
        variant = built.source.name
        # The solution comes first: a later build knows it by the zip, or as what it would write.
        files[f"{variant}/solution/{name}.py"] = built.source.reference.text.encode()
        files[f"{variant}/solution/{KEY}"] = signed(render_key(built.source, built.frozen).encode())
        files[f"{variant}/{RELEASE}"] = built.student_zip
        files[f"{variant}/{AUTOGRADER}"] = pack(autograder_files([(built.source, built.frozen)]))
    if dealt:
        files[DEALT] = dealt_table(students, dealt)
        variants = [(built.source, built.frozen) for built in builds]
        files[AUTOGRADER] = pack(autograder_files(variants, dealt, students))
    return files
