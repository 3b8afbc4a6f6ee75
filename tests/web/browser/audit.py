"""What every page must pass: axe-core's checks for WCAG 2.1 AA, and the width of a phone.

With `SCREENSHOTS=DIR`, each page is also saved there at both widths, in both themes.
"""

import os
import re
from itertools import product
from pathlib import Path
from urllib.parse import urldefrag

from axe_playwright_python.sync_playwright import Axe

PHONE, DESK = 390, 1280

_WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
# Only a grid of every bot against every other, and a rules page's text, may scroll sideways.
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".scroll")]
    .filter((box) => box.scrollWidth > box.clientWidth && !box.matches(":has(> .crosstable)"))
    .map((box) => box.firstElementChild.className || "the page")"""


def faults(page, name):
    """A line for each fault of the page as it stands."""
    found, size = [], page.viewport_size
    page.evaluate(Axe().axe_script)
    for width, theme in [(PHONE, "dark"), (DESK, "light")]:
        _look(page, width, theme)
        where = f"{name}, {width} pixels, {theme}"
        found += [f"{where}: {part} is too wide" for part in page.evaluate(_TOO_WIDE)]
        for broken in page.evaluate("(options) => axe.run(options)", _WCAG)["violations"]:
            found += [f"{where}: {broken['id']}: {node['html']}" for node in broken["nodes"]]
    if folder := os.environ.get("SCREENSHOTS"):
        for width, theme in product((PHONE, DESK), ("light", "dark")):
            _look(page, width, theme)
            file = f"{re.sub('[^A-Za-z0-9]+', '-', name).strip('-')}.{width}.{theme}.png"
            page.screenshot(path=Path(folder, file), full_page=True)
    page.set_viewport_size(size)
    return found


def visit_each(page, site, routes, *starts):
    """Opens a page of each of an application's `.html` routes in turn, and yields its route.

    It finds them by the links from `starts`, and fails if a route is left over.
    """
    left = {route.path: route.path_regex for route in routes if route.path.endswith(".html")}
    addresses = [site + start for start in starts]
    for address in addresses:
        path = "/" + address.removeprefix(site).partition("?")[0]
        if route := next((route for route in left if left[route].fullmatch(path)), None):
            del left[route]
            page.goto(address)
            links = page.eval_on_selector_all("a[href]", "all => all.map((a) => `${a.href}`)")
            addresses += [urldefrag(link).url for link in links if link.startswith(site)]
            yield route
    assert not left, f"no link leads to {list(left)}"


def _look(page, width, theme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
