"""`pacgrade publish`."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from pacgrade.cli.build import DEFAULT_OUT, class_options
from pacgrade.cli.options import course_option

_NO_EXTRA = (
    "Notebooks in the browser need Python 3.11 or later and the browser extra. In a clone of "
    "pacgrade: pip install -c constraints.txt '.[browser]'"
)


def _site_address(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    text = text.strip()
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise click.BadParameter("give the front page's address, as https://example.edu/course/")
    return text.removesuffix("index.html").rstrip("/").replace(" ", "%20") + "/"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--out", type=Path, required=True, help="The site's folder, all of it public.")
@click.option(
    "--build",
    type=Path,
    help=f"The private build folder: `pacgrade build`'s --out.  [default: {DEFAULT_OUT}]",
)
@class_options
@click.option("--url", callback=_site_address, help="Where the site will be, for students' links.")
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Offer the notebook in JupyterLite.  [default: if the browser extra is installed]",
)
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Serve this copy of Pyodide from the site, in place of the one on a CDN.",
)
@click.option("--withdraw", is_flag=True, help="Take the named assignments off the site.")
@course_option
def publish(
    names: tuple[str, ...],
    out: Path,
    build: Path | None,
    variants: int | None,
    seed: str,
    roster: Path | None,
    make_ups: tuple[str, ...],
    url: str | None,
    browser: bool | None,
    pyodide: Path | None,
    withdraw: bool,
    course: Path,
) -> None:
    """Build assignments, and add them to a static site for students."""
    from pacgrade.authoring.course.assignment import Course
    from pacgrade.authoring.packaging.dealing import read_students
    from pacgrade.authoring.site.build_folder import BuildFolder
    from pacgrade.authoring.site.publishing import Dealing, Publisher

    if (seed or variants or make_ups) and not roster:
        raise click.UsageError("--seed, --variants and --make-up need --roster: whose is which?")
    if pyodide and browser is False:
        raise click.UsageError("--pyodide is for the browser, so it cannot go with --no-browser.")
    if withdraw and not names:
        raise click.UsageError("--withdraw needs the names of the assignments.")
    students = read_students(roster) if roster else []
    dealing = Dealing(roster, students, seed, variants, make_ups)
    publisher = Publisher(Course(course), out, build or DEFAULT_OUT, dealing)
    if withdraw:
        publisher.withdraw(names)
        click.echo(f"Took {', '.join(names)} off {out}")
        return

    assignments = publisher.course.assignments(names)
    for assignment in assignments:
        # A second deal, made here by default, would not be the one that grades the class.
        if roster and not build and not BuildFolder(DEFAULT_OUT, assignment.name).has_class:
            raise click.UsageError(
                f"{DEFAULT_OUT} has no variants of {assignment.name} dealt to a class. Add --build "
                "DIR: the --out of your `pacgrade build --roster` or, if there was none, a folder "
                f"to keep for the term, such as {DEFAULT_OUT}."
            )
    publisher.check(assignments)
    if publisher.can_offer_browser and browser is not False:
        publisher.offer_browser(pyodide)
    elif browser or pyodide:
        raise click.ClickException(_NO_EXTRA)
    publisher.site.record.url = url or publisher.site.record.url

    for assignment in assignments:
        published = publisher.publish(assignment)
        click.echo(f"Published {assignment.name}, graded by {published.autograder}")
        if published.autograder_changed:
            click.echo("  That zip has changed: replace any copy that you grade with.")
        if note := BuildFolder(publisher.build, assignment.name).stale_zip_note(bool(roster)):
            click.echo(f"  {note}")
        if published.links:
            click.echo(f"  Send each student their link or file in {published.links}")
    if roster and not publisher.site.record.url:
        click.echo("The links lack the site's address. Run this again with --url to add it.")
    if browser is None and not publisher.can_offer_browser:
        click.echo(_NO_EXTRA)
    click.echo(f"Upload all of {out}. To see it first: python -m http.server -b localhost -d {out}")
