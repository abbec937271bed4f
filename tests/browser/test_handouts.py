"""Every handout and key, as Chromium lays them out."""

import pytest

from commands import ROOT
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.authoring.handout.key import render_key
from pacgrade.authoring.handout.markdown import to_html
from pacgrade.authoring.handout.page import render_handout
from pacgrade.authoring.handout.pdf import handout_pdf
from pacgrade.authoring.packaging.freeze import freeze

PHONE = {"width": 390, "height": 800}
HIDDEN_WITHOUT_A_CUE = """() => [...document.querySelectorAll("html, body *")]
    .filter(each => each.tagName == "HTML" || getComputedStyle(each).overflowX != "visible")
    .filter(each => each.scrollWidth > each.clientWidth + 3)
    .filter(each => !getComputedStyle(each, "::before").content.includes("Scroll"))
    .map(each => each.textContent.slice(0, 60))"""
BROKEN_FORMULAS = """() => [...document.querySelectorAll(".whole:has(.clause)")].filter(each => {
    const pieces = [...each.querySelectorAll("math")].map(piece => piece.getBoundingClientRect());
    const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
    return pieces.at(-1).top >= pieces[0].bottom && width < each.offsetWidth - 10;
}).map(each => each.textContent)"""


@pytest.fixture(scope="module", params=Course(ROOT).folders())
def pages(request):
    """The handout and the key of a variant with every task of the bank."""
    (assignment,) = Course(ROOT).assignments([request.param])
    (source,) = variant_sources(assignment.with_tasks(list(assignment.manifest.tasks)), 1, "pages")
    frozen = freeze(source)
    return render_handout(source, frozen), render_key(source, frozen)


def show(page, html):
    page.set_content(html)
    page.evaluate("document.fonts.ready.then(markWhatScrolls)")


def fonts_in_use(page):
    """Of each element, Chromium tells which fonts drew its own text and its children's."""
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    page.evaluate("""() => {
        const seen = new Set();
        for (const each of document.querySelectorAll("body :not(script)")) {
            const style = getComputedStyle(each);
            const font = [each.tagName, style.fontFamily, style.fontWeight, style.fontStyle];
            for (const node of each.childNodes)
                for (const letter of node.nodeType == Node.TEXT_NODE ? node.data : "")
                    if (!seen.has(font + letter)) seen.add(font + letter), each.dataset.first = "";
        }
    }""")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    nodes = session.send("DOM.querySelectorAll", {"nodeId": root, "selector": "[data-first]"})
    for node in nodes["nodeIds"]:
        for font in session.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]:
            html = (
                "" if font["isCustomFont"] else session.send("DOM.getOuterHTML", {"nodeId": node})
            )
            yield font["isCustomFont"], html


def test_a_phone_with_no_fonts_shows_everything(page, pages):
    page.set_viewport_size(PHONE)
    for html in pages:
        show(page, html)
        assert page.evaluate(HIDDEN_WITHOUT_A_CUE) == []
        assert page.evaluate(BROKEN_FORMULAS) == []
        fonts = list(fonts_in_use(page))
        assert fonts and [html for is_embedded, html in fonts if not is_embedded] == []


def test_how_to_start_and_the_contents_come_first_and_lead_somewhere(page, pages):
    show(page, pages[0])
    assert page.locator("h2").all_text_contents()[:2] == ["How to start", "Contents"]
    start = page.inner_text(".start")
    assert ".ipynb" in start and "python check.py" in start
    targets = page.eval_on_selector_all("nav a", "links => links.map(link => link.hash.slice(1))")
    tasks = page.eval_on_selector_all("h3:has(> code)", "all => all.map(each => each.id)")
    assert tasks and set(tasks) <= set(targets)
    assert all(page.locator(f"#{target}").count() == 1 for target in targets)
    assert page.locator(".steps dt").count() >= 12 and "<=" not in page.inner_text(".steps")
    assert handout_pdf(pages[0]).startswith(b"%PDF")


@pytest.mark.parametrize("pages", ["rectangles"], indirect=True)
def test_roots_and_brackets_grow_and_what_is_too_wide_says_so(page, pages):
    wide = "+".join("x" * 30)
    body = to_html(rf"$$\binom{{n}}{{k}} \sqrt{{\frac{{2G}}{{n}}}}$$ $$\left({wide}\right)$$")
    page.set_viewport_size(PHONE)
    show(page, pages[0].replace("<main>", f"<main>{body}"))
    bracket, fraction = (page.locator(x).first.bounding_box() for x in ("main mo", "main mfrac"))
    assert bracket["height"] > 0.85 * fraction["height"]
    assert page.locator("main > p .scrolls").count() == 1
    assert page.evaluate(HIDDEN_WITHOUT_A_CUE) == []
