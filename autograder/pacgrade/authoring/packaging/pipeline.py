"""Builds the files of a variant, and writes them out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.course.assignment import Assignment, variant_number
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.key import render_key
from pacgrade.authoring.handout.page import render_handout
from pacgrade.authoring.packaging.autograder_zip import autograder_files, class_autograder
from pacgrade.authoring.packaging.cores import on_all_cores
from pacgrade.authoring.packaging.dealing import DEFAULT_VARIANTS, deal, dealt_table
from pacgrade.authoring.packaging.destination import (
    AUTOGRADER,
    DEALT,
    KEY,
    RELEASE,
    check_destination,
    check_same_seed,
    earlier_deal,
    signed,
    write_files,
)
from pacgrade.authoring.packaging.freeze import freeze
from pacgrade.authoring.packaging.leaks import leaks, stray_files
from pacgrade.authoring.packaging.staging import StagedFiles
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
    variants = assignment.variants(last, seed)
    if last:  # the textbook is the same under every seed
        check_same_seed(folder, assignment.seed_digest(seed), variants)

    def files_of(name: str) -> Files:
        return _variant_files(VariantSource(assignment, name, variants[name], seed))

    files = StagedFiles()
    for own_files in on_all_cores(files_of, list(variants)):
        files.add(own_files)
    if dealt:
        zips = (files[f"{name}/{AUTOGRADER}"] for name in variants)
        files.add({DEALT: dealt_table(students, dealt)})
        files.add({AUTOGRADER: class_autograder(zips, dealt, students)})
    check_destination(folder, files)
    write_files(folder, files)
    folders = [folder / name for name in variants]
    return [*folders, folder / AUTOGRADER] if dealt else folders


def _variant_files(source: VariantSource) -> Files:
    built, variant = build(source), source.name
    # The solution comes first: a later build knows it by the zip, or as what it would write.
    return {
        f"{variant}/solution/{source.assignment.name}.py": source.reference.text.encode(),
        f"{variant}/solution/{KEY}": signed(render_key(source, built.frozen).encode()),
        f"{variant}/{RELEASE}": built.student_zip,
        f"{variant}/{AUTOGRADER}": pack(autograder_files(source, built.frozen)),
    }
