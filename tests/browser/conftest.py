"""Real Chromium, which may open only files and the test's own servers."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

CHROMIUMS = "chromium", "chromium-browser", "google-chrome"
# Chromium's own requests pass no route, so it is given no way to find a host.
NO_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    assert path, f"None of {', '.join(CHROMIUMS)} is on PATH. Install one."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[NO_HOSTS])
        yield browser
        browser.close()


@pytest.fixture
def allowed():
    """How the addresses that `page` may ask for begin."""
    return ["file://", "data:", "blob:"]


@pytest.fixture
def serve(allowed):
    """`serve(folder)` returns the address, ending in a slash, of a server that `page` may use."""
    servers = []

    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        allowed.append(f"http://127.0.0.1:{server.server_port}/")
        return allowed[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def page(chromium, allowed, serve):
    """A playwright page of a laptop's size, in a new profile. Any other request fails the test."""
    blocked = []

    def block(route):
        blocked.append(route.request.url)
        route.abort()

    context = chromium.new_context(viewport={"width": 1280, "height": 800})
    context.route(lambda url: not url.startswith(tuple(allowed)), block)
    yield context.new_page()
    context.close()
    assert not blocked, f"The page asked for {blocked}"
