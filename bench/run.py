"""`make bench`: pacgrade beside stock otter, in one run."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import at_home
import building
import grading
from otter_floor import Floor, measure_floor
from rectangle_table import table_ratio
from timing import ROOT, Rows, against

from pacgrade.authoring.course.assignment import Assignment, Course
from samples import Samples


class Effort(NamedTuple):
    repeats: int
    class_size: int
    further_variants: int


QUICK = Effort(repeats=3, class_size=15, further_variants=3)
FULL = Effort(repeats=5, class_size=100, further_variants=8)


def main_measures(samples: Samples, floor: Floor, effort: Effort) -> Rows:
    return {
        **grading.right_class(samples, floor, effort.class_size),
        **at_home.passing_check(samples, floor, effort.repeats),
        **grading.cold_submission(samples, floor, effort.repeats),
        **building.further_variant(samples, floor, effort.further_variants),
    }


def other_measures(samples: Samples, floor: Floor, effort: Effort) -> Rows:
    return {
        **grading.real_class(samples, floor, effort.class_size),
        **at_home.failing_check(samples),
        **at_home.notebook_check(samples),
        **at_home.figures(samples),
        **building.publish(samples),
    }


def print_table(title: str, columns: dict[str, Rows]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for measure in next(iter(columns.values())):
        print(f"| {measure} | {' | '.join(rows[measure] for rows in columns.values())} |")
    sys.stdout.flush()


def time_assignments(assignments: list[Assignment], scratch: Path, is_quick: bool) -> None:
    effort = QUICK if is_quick else FULL
    floor = measure_floor(scratch / "otter", effort.repeats)
    print("Stock otter:", ", ".join(f"{key} {s:.2f} s" for key, s in vars(floor).items()))
    columns = {}
    for assignment in assignments:
        print(f"Timing {assignment.name}…", file=sys.stderr)
        samples = Samples(assignment, scratch / assignment.name)
        columns[assignment.name] = main_measures(samples, floor, effort)
        if not is_quick:
            columns[assignment.name] |= other_measures(samples, floor, effort)
        shutil.rmtree(samples.folder)
    print_table("Measure", columns)


def time_sizes(assignment: Assignment, scratch: Path, sizes: list[int]) -> None:
    samples, columns = Samples(assignment, scratch / "sizes"), {}
    for size in sizes:
        print(f"Timing a class of {size:,}…", file=sys.stderr)
        rows = grading.at_scale(samples, size) | building.publish_to_class(samples, size)
        columns[f"{size:,} students"] = rows
    print_table(assignment.name, columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ASSIGNMENT", help="default: all")
    parts = parser.add_mutually_exclusive_group()
    parts.add_argument("--quick", action="store_true", help="only the five main measures")
    parts.add_argument("--only", choices=["assignments", "sizes"], help="one of the two tables")
    parser.add_argument(
        "--sizes",
        type=int,
        nargs="+",
        default=[300, 3000],
        metavar="N",
        help="the classes of the second table, which takes the first assignment",
    )
    options = parser.parse_args()
    assignments = Course(ROOT).assignments(options.names)
    with tempfile.TemporaryDirectory() as scratch:
        if options.only != "sizes":
            time_assignments(assignments, Path(scratch), options.quick)
        if not options.quick and options.only != "assignments":
            time_sizes(assignments[0], Path(scratch), options.sizes)
    if not options.quick and not options.only:
        print(f"\nThe table of rectangle labelings: {against(*table_ratio(ROOT))}")


if __name__ == "__main__":
    main()
