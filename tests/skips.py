"""A pytest plugin: in CI, a test that skips fails, unless it is listed here."""

import os

import pytest

# The start of a test's id, with why it may skip in CI.
MAY_SKIP = {
    "tests/deploy/test_installs.py::test_python_3_10_and_the_newest": "needs two more interpreters",
    "tests/deploy/test_old_matplotlib.py": "needs Python 3.10",
}


def fail_if_unlisted(report):
    if report.skipped and os.environ.get("CI") and not report.nodeid.startswith(tuple(MAY_SKIP)):
        report.outcome = "failed"
        report.longrepr = (
            f"It skipped in CI, and tests/skips.py does not list it: {report.longrepr}"
        )
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_unlisted((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_unlisted((yield))
