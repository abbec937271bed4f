"""An assignment's files on the site. All but its pages come out of a scanned student.zip."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from pacgrade.authoring.course.assignment import TEXTBOOK, Assignment
from pacgrade.authoring.handout.parts import due_date, late_rule
from pacgrade.authoring.handout.pdf import handout_pdf
from pacgrade.authoring.packaging.staging import StagedFiles
from pacgrade.authoring.packaging.zips import Files
from pacgrade.authoring.site import jupyterlite, pages
from pacgrade.authoring.site.folder import SiteFolder
from pacgrade.authoring.site.records import Entry
from pacgrade.lms.roster import Member
from pacgrade.runtime.formats.bundle import DATA
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.isolation.cores import usable_cores

HANDOUT = "handout.html"


@dataclass
class Release:
    """One variant's student.zip, with its places on the site."""

    assignment: Assignment
    path: Path

    @property
    def frozen(self) -> FrozenVariant:
        return FrozenVariant.from_bytes(self.read(f"{DATA}/{self.path.parent.name}/cases.pickle"))

    @property
    def notebook(self) -> bytes:
        return self.read(f"{self.name}.ipynb")

    def read(self, name: str) -> bytes:
        with zipfile.ZipFile(self.path) as archive:
            return archive.read(name)

    @property
    def name(self) -> str:
        return self.assignment.name

    @property
    def variant(self) -> str:
        """Empty for the textbook."""
        return "" if self.path.parent.name == TEXTBOOK else self.path.parent.name

    @property
    def folder(self) -> str:
        return f"{self.name}/{self.variant}/" if self.variant else f"{self.name}/"

    def download(self, suffix: str) -> str:
        return f"{self.folder}{self.name}{suffix}"


def entry_of(releases: list[Release], site: SiteFolder, deal_id: str, browser: bool) -> Entry:
    assignment, frozen = releases[0].assignment, releases[0].frozen
    earlier = site.record.entries.get(assignment.name)
    return Entry(
        name=assignment.name,
        number=assignment.number,
        title=frozen.title,
        tasks=len(frozen.tasks),
        points=frozen.all_points,
        due=due_date(assignment.manifest.late),
        late_rule=late_rule(assignment.manifest.late),
        deal_id=deal_id,
        browser_paths=[jupyterlite.notebook_path(each.frozen) for each in releases if browser],
        revised=bool(earlier and earlier.revised) or any(_is_revised(x, site) for x in releases),
    )


def _is_revised(release: Release, site: SiteFolder) -> bool:
    before = site.written(release.name, release.download(".ipynb"))
    return before not in (None, release.notebook)


def assignment_files(releases: list[Release], entry: Entry, site: SiteFolder) -> StagedFiles:
    course, files = releases[0].assignment.course, StagedFiles()
    is_intact = site.is_intact(entry.name)
    if entry.deal_id:
        files.add({f"{entry.name}/{pages.INDEX}": pages.own_link_page(course, entry)})

    def files_of(release: Release) -> Files:
        notebook, handout = release.notebook, release.read(HANDOUT)
        pdf = site.written(entry.name, release.download(".pdf")) if is_intact else None
        if not pdf or site.written(entry.name, release.folder + HANDOUT) != handout:
            pdf = handout_pdf(handout.decode())
        browser_path = jupyterlite.notebook_path(release.frozen) if entry.browser_paths else ""
        start = pages.start_page(course, entry, release.variant, browser_path)
        own_files = {
            release.folder + pages.INDEX: start,
            release.folder + HANDOUT: handout,
            release.download(".pdf"): pdf,
            release.download(".zip"): release.path.read_bytes(),
            release.download(".ipynb"): notebook,
        }
        if browser_path:
            own_files[jupyterlite.notebook_file(browser_path)] = notebook
        return own_files

    with ThreadPoolExecutor(usable_cores()) as threads:  # each waits for its PDF's process
        for own_files in threads.map(files_of, releases):
            files.add(own_files)
    return files


def link_rows(
    students: list[Member], release_by_email: dict[str, Release], site: SiteFolder
) -> list[dict[str, object]]:
    """For a mail merge: a link to send, or else files to attach."""
    rows: list[dict[str, object]] = []
    for student in students:
        release = release_by_email[student.email]
        entry, root = site.record.entries[release.name], site.root.resolve()
        rows.append(
            {
                "email": student.email,
                "id": student.id,
                "name": student.name,
                "variant": release.variant,
                "assignment": entry.title,
                "due": entry.due,
                "link": site.record.url + release.folder + pages.INDEX,
                "notebook": str(root / release.download(".ipynb")),
                "zip": str(root / release.download(".zip")),
                "pdf": str(root / release.download(".pdf")),
            }
        )
    return rows
