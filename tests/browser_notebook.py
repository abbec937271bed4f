"""Works on a notebook in JupyterLite, by mouse and keyboard as a student would."""

import re

from playwright.sync_api import expect

PATIENCE = 300_000  # milliseconds


class BrowserNotebook:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE)
        self.cells = page.locator(".jp-CodeCell")
        page.get_by_text("Python (Pyodide)").wait_for()

    @classmethod
    def opened_from(cls, page, start_page):
        page.goto(start_page)
        page.get_by_role("link", name="Open the notebook").click()
        return cls(page)

    def cell(self, text):
        """The first code cell that has it."""
        editor = self.page.locator(".cm-content", has_text=text)
        return self.cells.filter(has=editor).first

    def write(self, cell, source):
        cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, cell):
        """Returns what it shows."""
        prompt = cell.locator(".jp-InputPrompt").first
        before = prompt.text_content()
        prompt.click()
        self.page.keyboard.press("Control+Enter")
        expect(prompt).to_have_text(
            re.compile(rf"^(?!{re.escape(before)}$)\[\d+\]"), timeout=PATIENCE
        )
        return "\n".join(cell.locator(".jp-OutputArea-output").all_text_contents())

    def run_all(self):
        self.page.get_by_role("menuitem", name="Run", exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
        last = self.cells.last.locator(".jp-InputPrompt")
        expect(last).to_have_text(re.compile(r"\[\d+\]"), timeout=2 * PATIENCE)

    def unrendered(self):
        """Formulas that MathJax could not set, and figures that did not load."""
        return self.page.evaluate(
            """[...document.querySelectorAll(".jp-RenderedMarkdown :is(mjx-merror, img)")]
                .filter(each => !each.naturalWidth).map(each => each.alt || each.textContent)"""
        )

    def download(self, folder):
        with self.page.expect_download() as started:
            self.page.get_by_text("Download to hand in", exact=True).last.click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path
