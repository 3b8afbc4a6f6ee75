"""The site that `make docs` has built, opened from the disk."""

import re

from playwright.sync_api import expect

from tests.harness import ROOT
from tests.web.browser.conftest import browser, page

__all__ = ["browser", "page"]

SITE = ROOT / "site"


def test_the_search_works_with_no_network(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.context.set_offline(True)
    page.goto((SITE / "index.html").as_uri())
    page.wait_for_url("**/docs/index.html")
    page.get_by_placeholder("Search").fill("nginx")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='ladder-server.html']").first.click()
    expect(page.locator("article")).to_contain_text("proxy_pass")
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []


def test_no_page_loads_from_another_host():
    files = [*SITE.rglob("*.html"), *SITE.rglob("*.css")]
    loading = re.compile(r"""(?:\bsrc=|<link [^>]*href=|url\(|@import )["']?(?:https?:)?//""")
    assert files
    assert [path for path in files if loading.search(path.read_text(encoding="utf-8"))] == []
