"""Keeps an assignment on a site in step with the build folder whose autograder.zip grades it."""

import codecs
import secrets
from collections.abc import Collection
from pathlib import Path

from pacgrade.authoring.course.assignment import TEXTBOOK
from pacgrade.authoring.packaging.destination import AUTOGRADER, earlier_deal
from pacgrade.authoring.site.folder import digest
from pacgrade.authoring.site.records import (
    BUILD_RECORD,
    SITE_RECORD,
    BuildRecord,
    Entry,
    read_record,
    write_record,
)
from pacgrade.lms.tables import to_csv
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.files import write_whole

LINKS = "links.csv"


def check_outside_sites(out: Path) -> None:
    for folder in out.resolve(), *out.resolve().parents:
        if (folder / SITE_RECORD).exists():
            raise UserError(
                f"{out} is within the site {folder}, and a build holds the solutions. Build "
                "somewhere else."
            )


class BuildFolder:
    """One assignment's."""

    def __init__(self, out: Path, name: str) -> None:
        self.name = name
        self.path = out / name
        self.links = self.path / LINKS
        self.record = read_record(self.path / BUILD_RECORD, BuildRecord)

    @property
    def has_class(self) -> bool:
        return (self.path / AUTOGRADER).exists()

    def stale_zip_note(self, with_roster: bool) -> str:
        """After a build, for the zip that it left as it was, and that staff might grade with."""
        textbook = self.path / TEXTBOOK / AUTOGRADER
        if with_roster and textbook.exists():
            return f"Do not grade the class with {textbook}: it knows none of their variants."
        if self.has_class and not with_roster:
            return f"The class's {self.path / AUTOGRADER} is as it was. Add --roster to update it."
        return ""

    def check_dealing(self) -> None:
        """Before variants are dealt here, by either command."""
        if self.record.site and not self.record.deal_id:
            raise self._textbook_is_published(self.record.site)
        if self.record.site and not self.has_class:
            raise UserError(
                f"{self.path / AUTOGRADER} is gone, and with it who has which variant on "
                f"{self.record.site}. Restore it, or start a new build folder with {self.links} "
                "as the roster."
            )

    def check_make_ups(self, make_ups: Collection[str]) -> None:
        """For `pacgrade build`, which would leave the student a link to their old variant."""
        if make_ups and self.record.site:
            raise UserError(
                f"{self.name} is published in {self.record.site}, so a make-up needs a new link. "
                f"Give these options to `pacgrade publish --build {self.path.parent}`, which "
                "builds too."
            )

    def check_publishing(self, site: Path, entry: Entry | None, with_roster: bool) -> None:
        """`entry` is what the site has of the assignment so far."""
        if with_roster:
            self.check_dealing()
        elif self.has_class:
            raise UserError(
                f"{self.path / AUTOGRADER} grades each student on a variant of their own, so the "
                "site must not give out the textbook. Add the class's --roster and --seed."
            )
        if not entry:
            return
        if with_roster and not entry.deal_id:
            raise self._textbook_is_published(str(site))
        if entry.deal_id and not (with_roster and entry.deal_id == self.record.deal_id):
            raise UserError(
                f"{site} has variants of {self.name} that were not dealt in {self.path.parent}, "
                "and students may have them. Give the --build, --roster and --seed that you gave "
                f"then. To start afresh: pacgrade publish {self.name} --withdraw --out {site}"
            )

    def _textbook_is_published(self, site: str) -> UserError:
        return UserError(
            f"{site} gives everyone the textbook form of {self.name}, on which a roster's "
            f"autograder.zip would not grade them. If nobody has it yet, first run: pacgrade "
            f"publish {self.name} --withdraw --out {site} --build {self.path.parent}"
        )

    def check_links_replaceable(self) -> None:
        if self.links.exists() and digest(self.links.read_bytes()) not in self.record.links_digests:
            raise UserError(
                f"pacgrade did not write {self.links}, or it was edited since. Move it, and run "
                "again."
            )

    def deal(self) -> dict[str, str]:
        """Each student's variant by email, from the very zip that will grade them."""
        return earlier_deal(self.path, [])

    def deal_id(self) -> str:
        return self.record.deal_id or secrets.token_hex(8)

    def note_published(self, site: Path, deal_id: str) -> None:
        self.record.site, self.record.deal_id = str(site.resolve()), deal_id
        self._save()

    def note_withdrawn(self, site: Path) -> None:
        if self.record.site == str(site.resolve()):
            self.record.site = ""
            self._save()

    def write_links(self, rows: list[dict[str, object]]) -> None:
        table = codecs.BOM_UTF8 + to_csv(rows)  # or Excel and Word garble accented names
        self.record.links_digests = list(dict.fromkeys([*self.record.links_digests, digest(table)]))
        self._save()
        write_whole(self.links, table)

    def _save(self) -> None:
        write_record(self.path / BUILD_RECORD, self.record)
