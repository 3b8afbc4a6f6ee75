import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.conftest import folder, matches, server

__all__ = ["folder", "matches", "server"]

# Without these, Chromium looks for its makers' servers at every start.
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.fail("these tests need chromium on PATH; on Debian, `apt install chromium`")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


@pytest.fixture
def page(browser, request):
    """Any console error, uncaught exception or dialog fails the test."""
    page, faults = browser.new_page(reduced_motion="reduce"), []
    page.set_default_timeout(_PATIENCE_MS)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    # A page polls until it is closed, which may be after its server has stopped.
    faults = [fault for fault in faults if not re.search("ERR_(CONNECTION|EMPTY)", str(fault))]
    if request.node.get_closest_marker("failing_requests"):
        faults = [fault for fault in faults if "Failed to load resource" not in str(fault)]
    assert faults == []


def pytest_configure(config):
    config.addinivalue_line("markers", "failing_requests: some requests are meant to fail")
