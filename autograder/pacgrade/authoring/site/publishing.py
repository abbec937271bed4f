"""Builds assignments and puts them on a site, or takes them off it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacgrade.authoring.course.assignment import TEXTBOOK, Assignment, Course, variant_number
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.packaging.destination import AUTOGRADER, RELEASE
from pacgrade.authoring.packaging.pipeline import build_into, refuse
from pacgrade.authoring.site import jupyterlite, pages
from pacgrade.authoring.site.assignment_files import Release, assignment_files, entry_of, link_rows
from pacgrade.authoring.site.build_folder import BuildFolder, check_outside_sites
from pacgrade.authoring.site.folder import Parts, SiteFolder
from pacgrade.authoring.site.scan import Scanner, check_apart
from pacgrade.lms.roster import Member
from pacgrade.runtime.errors import UserError

# The parts of a site besides the assignments, whose names have no space.
_FRONT, _APP, _PYODIDE = "the front", "the app", "the runtime"


@dataclass
class Dealing:
    """What `pacgrade build` is told of a class."""

    roster: Path | None = None
    students: list[Member] = field(default_factory=list)
    seed: str = ""
    variants: int | None = None
    make_ups: Collection[str] = ()


@dataclass
class Published:
    autograder: Path
    autograder_changed: bool  # from one that was there before
    links: Path | None


class Publisher:
    def __init__(self, course: Course, out: Path, build: Path, dealing: Dealing) -> None:
        check_apart(out, course, build, dealing.roster)
        check_outside_sites(build)
        self.course, self.build, self.dealing = course, build, dealing
        self.site = SiteFolder(out)
        record = self.site.record
        if record.course != course.manifest.title and record.entries.keys() - course.folders():
            raise UserError(f"{out} is the site of {record.course}. Choose another --out.")
        self._scanner = Scanner(self.site.others_files())
        self._browser = False
        self._shared: Parts = {}  # parts still to be written, with the next assignment

    def offer_browser(self, pyodide: Path | None) -> None:
        """Without `pyodide`, the site keeps the copy that it has, or JupyterLite uses its CDN."""
        self._browser = True
        version, record = jupyterlite.installed_version(), self.site.record
        if version and (version != record.jupyterlite_version or not self.site.is_intact(_APP)):
            self._shared[_APP] = jupyterlite.app_files()
            record.jupyterlite_version = version
        if pyodide:
            self._shared[_PYODIDE] = jupyterlite.pyodide_files(pyodide)

    @property
    def can_offer_browser(self) -> bool:
        return bool(jupyterlite.installed_version()) or self.site.is_intact(_APP)

    def check(self, assignments: Sequence[Assignment]) -> None:
        """All that can be refused before anything is built."""
        with_roster = bool(self.dealing.students)
        for assignment in assignments:
            folder = BuildFolder(self.build, assignment.name)
            entry = self.site.record.entries.get(assignment.name)
            folder.check_publishing(self.site.root, entry, with_roster)
            if with_roster:
                folder.check_links_replaceable()
        emails = {student.email for student in self.dealing.students}
        refuse(self._scanner.secrets(self.course, emails))

    def publish(self, assignment: Assignment) -> Published:
        folder, students = BuildFolder(self.build, assignment.name), self.dealing.students
        autograder = folder.path / AUTOGRADER if students else folder.path / TEXTBOOK / AUTOGRADER
        before = autograder.read_bytes() if autograder.is_file() else None
        releases = self._build(assignment)
        dealt = folder.deal() if students else {}
        given = [each for each in releases if not dealt or each.variant in dealt.values()]

        deal_id = folder.deal_id() if students else ""
        entry = entry_of(given, self.site, deal_id, self._browser)
        record = self.site.record
        record.course = self.course.manifest.title
        record.policy = pages.policy_html(self._source(given[0]))
        record.entries[entry.name] = entry
        parts = self._with_shared_parts({entry.name: assignment_files(given, entry, self.site)})
        self._scan(given, parts)
        self.site.check_replaceable(parts)
        folder.note_published(self.site.root, deal_id)
        self.site.replace(parts)
        self._shared = {}
        if students:
            by_variant = {release.variant: release for release in given}
            by_email = {email: by_variant[variant] for email, variant in dealt.items()}
            folder.write_links(link_rows(students, by_email, self.site))
        changed = before not in (None, autograder.read_bytes())
        return Published(autograder, changed, folder.links if students else None)

    def withdraw(self, names: Sequence[str]) -> None:
        entries = self.site.record.entries
        for name in names:
            if name not in entries:
                listed = ", ".join(entries) or "nothing"
                raise UserError(f"{self.site.root} does not have {name}. It has {listed}.")
        self.site.record.entries = {name: x for name, x in entries.items() if name not in names}
        parts = self._with_shared_parts({name: {} for name in names})
        self.site.check_replaceable(parts)
        self.site.replace(parts)
        for name in names:
            BuildFolder(self.build, name).note_withdrawn(self.site.root)

    def _build(self, assignment: Assignment) -> list[Release]:
        dealing = self.dealing
        paths = build_into(
            self.build,
            assignment,
            dealing.seed,
            dealing.variants,
            dealing.students,
            dealing.make_ups,
        )
        return [Release(assignment, path / RELEASE) for path in paths if path.name != AUTOGRADER]

    def _source(self, release: Release) -> VariantSource:
        """Made anew each time, since a class's would take much memory."""
        assignment, seed = release.assignment, self.dealing.seed
        count = variant_number(release.variant) if release.variant else 0
        *_, (name, variant) = assignment.variants(count, seed).items()
        return VariantSource(assignment, name, variant, seed)

    def _with_shared_parts(self, parts: Parts) -> Parts:
        """The front comes after all that it links to."""
        entries = self.site.record.entries.values()
        front = pages.front_files(self.course, self.site.record)
        paths = [path for entry in entries for path in entry.browser_paths]
        if not paths:
            return {**parts, _FRONT: front, _APP: {}, _PYODIDE: {}}
        has_pyodide = _PYODIDE in self._shared or _PYODIDE in self.site.record.digests
        front |= jupyterlite.config_files(paths, has_pyodide)
        return {**self._shared, **parts, _FRONT: front}

    def _scan(self, releases: list[Release], parts: Parts) -> None:
        for release in releases:
            own = {pages.INDEX: _FRONT, release.folder + pages.INDEX: release.name}
            shown = {name: parts[part][name] for name, part in own.items()}
            refuse(self._scanner.solutions(self._source(release), shown))
