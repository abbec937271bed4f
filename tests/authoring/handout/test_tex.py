"""An author's TeX and includes either work, or the error names the file and the line."""

import re
import shutil

import pytest

from commands import edit, pacgrade
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.authoring.handout.key import render_key
from pacgrade.authoring.handout.page import render_handout
from pacgrade.authoring.handout.parts import Figure, Stub, Text, handout_parts
from pacgrade.authoring.handout.pdf import handout_pdf
from pacgrade.authoring.packaging.freeze import freeze
from pacgrade.runtime.errors import UserError

pytestmark = pytest.mark.xdist_group("handout")
HANDOUT = "assignments/01-grid/handout.md"
FIGURES = '''
from pacgrade.kit import figure

@figure
def by_reference(fig, student, variant):
    """Where 1234 goes."""
    fig.text(0, 0, student.snap(1234))

@figure
def by_parameter(fig, student, variant):
    """The step."""
    fig.text(0, 0, variant.step)

@figure
def fixed(fig, student, variant):
    """The same for all."""
    fig.text(0, 0, "grid")
'''


def sources(course, count=0):
    return variant_sources(Course(course).assignments()[0], count, "seed")


@pytest.fixture(scope="module")
def scaffold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scaffold")
    pacgrade("new", "grid", cwd=folder)
    return folder, freeze(sources(folder)[0])


@pytest.fixture
def frozen(scaffold):
    return scaffold[1]


@pytest.fixture
def course(scaffold, tmp_path):
    return shutil.copytree(scaffold[0], tmp_path / "course")


def add(course, text):
    """From line 3 of the handout on."""
    edit(course / HANDOUT, "## Tasks", f"{text}\n\n## Tasks")


def markdown(course, frozen):
    parts = handout_parts(sources(course)[0], frozen)
    return "\n\n".join(part.markdown for part in parts if isinstance(part, Text))


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"$\newcommand{\cH}{\mathcal{H}}$ Take $x^\cH$.", r"Take $x^{\mathcal{H}}$."),
        (r"\newcommand\n[2][2]{\|#2\|_#1} $\n x \n[1]{y}$", r"$\|x\|_2 \|y\|_1$"),
        (r"\def\of#1{\ell#1} $\of x$", r"$\ell x$"),
        (r"\DeclareMathOperator*{\am}{argmin} $\am_h$", r"$\operatorname*{argmin}_h$"),
        ("\\def\\a{x} % mine\n%\\def\\a{y}\n$\\a$", "\n$x$"),
        (r"So \(a+b\), and \[c\]", "So $a+b$, and $$c$$"),
        (r"By \eqref{b}: $$x\label{a}$$ $$y\label{b}$$", r"By (2): $$x \tag{1}$$ $$y \tag{2}$$"),
        ("\\begin{align*}\na&=b\n\\end{align*}", r"$$\begin{aligned} a&=b \end{aligned}$$"),
        ("> $a +\n> b$", "> $a + b$"),
        ("| $|x|$ |\n|---|", r"| $\vert x\vert$ |"),
        (r"$\text{if $x$}$", r"$\text{if }{x}\text{}$"),
        (r"`\foo $` costs $5", r"`\foo $` costs \$5"),
        ("```\n\\foo $\n```", "```\n\\foo $\n```"),
    ],
)
def test_tex_is_rewritten_to_what_every_viewer_shows(course, frozen, written, plain):
    add(course, written)
    assert plain in markdown(course, frozen)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (r"$x + \cH$", r'Unknown command "\cH"'),
        (r"$<< step >> \nope$", r'Unknown command "\nope"'),
        (r"\begin{foo}x\end{foo}", "Unknown environment"),
        (r"$\frac{a$", "cannot typeset"),
        (r"Be \textbf{bold}.", r"\textbf is TeX outside a formula"),
        (r"So \(a + b", "never closed"),
        ("So $a + b", "never closed"),
        ("$50% of x$", "% would hide"),
        (r"See \eqref{lost}.", "no formula has"),
        (r"$x \label{a}$", "only a displayed formula"),
        (r"\def\loop{a\loop} $\loop$", "without end"),
        ('<% include "lost.md" %>', "there is no file lost.md"),
        ('<% include "solutions/01-grid/reference.py" %>', "must not ship"),
        ("<< 1 / 0 >>", "ZeroDivisionError"),
    ],
)
def test_a_fault_is_named_with_its_line(course, frozen, written, words):
    add(course, "<% for _ in range(5) %>\nThese lines move the next.\n<% endfor %>\n\n" + written)
    with pytest.raises(UserError, match=rf"handout\.md, line 7: .*{re.escape(words)}"):
        markdown(course, frozen)


def test_included_macros_reach_the_handout_and_the_key_and_faults_name_their_file(course, frozen):
    (course / "macros.tex").write_text("\\newcommand{\\cH}{\\mathcal{H}}\n")
    (course / "assignments/01-grid/part.md").write_text("\nStep << step >> of $\\cH$.\n")
    (course / "solutions/01-grid/key.md").write_text("All of $\\cH$.")
    add(course, '<% include "macros.tex" %>\n<% include "part.md" %>')
    assert r"Step 10 of $\mathcal{H}$." in markdown(course, frozen)
    assert "ℋ" in render_key(sources(course)[0], frozen)
    pacgrade("build", cwd=course)
    for old, new in (r"\cH", r"\cG"), (r"$\cG$", "<< lost >>"):
        edit(course / "assignments/01-grid/part.md", old, new)
        with pytest.raises(UserError, match=r"part\.md, line 2: "):
            markdown(course, frozen)


def test_formulas_are_set_beside_text_and_inside_html(course, frozen):
    add(course, "$$a$$ and $$b$$\n\n<div>$$c$$ costs $5</div>")
    page = render_handout(sources(course)[0], frozen)
    assert page.count('class="display"') == 3 and "costs $5" in page


def test_each_stub_follows_its_text_and_nothing_speaks_of_one_file(course, frozen):
    parts = handout_parts(sources(course)[0], frozen)
    heading, text = parts[parts.index(Stub("snap")) - 2 :][:2]
    assert heading.markdown.startswith("### 1.1 `snap`") and "Negative" in text.markdown
    assert ".py" not in markdown(course, frozen)


def test_variants_share_only_the_figures_that_they_would_draw_alike(course, frozen):
    (course / "assignments/01-grid/figures.py").write_text(FIGURES)
    add(course, '<< figure("by_reference") >><< figure("by_parameter") >><< figure("fixed") >>')
    first, second = (
        [part for part in handout_parts(source, frozen) if isinstance(part, Figure)]
        for source in sources(course, 2)
    )
    assert [a is b for a, b in zip(first, second)] == [False, False, True]
    assert first[0].png.startswith(b"\x89PNG") and first[1].png != second[1].png


def test_the_pdf_is_reproducible_and_takes_text_as_text(course, frozen):
    add(course, '#panic("no") @a \\$ `") + panic("` <i>open\n\n$$\\text{"\\#}\\binom{n}{k}$$')
    page = render_handout(sources(course)[0], frozen)
    pdf = handout_pdf(page)
    assert pdf.startswith(b"%PDF") and pdf == handout_pdf(page)
    assert set(re.findall(rb"/BaseFont ?/\w+\+([A-Za-z]+)", pdf)) == {b"Handout"}
