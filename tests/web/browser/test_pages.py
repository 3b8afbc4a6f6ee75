"""The pages of results, served and from disk."""

import subprocess

import pytest
from playwright.sync_api import expect

from arena.web.site import bot_path
from tests.web.stage import ARENA, CLIMBER, MARKUP


@pytest.fixture(scope="module", params=["served", "from disk"])
def site(request, server, folder, tmp_path_factory):
    if request.param == "served":
        return server.url
    out = tmp_path_factory.mktemp("site")
    subprocess.run([*ARENA, "report", folder, "--out", out], check=True)
    return f"{out.as_uri()}/"


def test_markup_in_a_name_is_shown_as_text(page, site):
    page.goto(f"{site}index.html")
    page.locator(".standings").get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    page.get_by_role("link", name="All its matches").click()
    expect(page.locator(".matches tbody tr")).to_have_count(8)
    page.locator("tr", has_text="Ambush").get_by_role("link", name="Watch").click()
    expect(page.locator(".counter")).to_contain_text("Move 0")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_the_crosstable_leads_to_its_matches_which_are_paged_and_filtered(page, site):
    page.goto(f"{site}standings/ambush.html")
    page.locator(".crosstable").get_by_text("30–0–0").click()
    rows = page.locator(".matches tbody tr")
    expect(rows).to_have_count(25)
    expect(page.locator("[name=bot]")).to_have_value(CLIMBER)
    page.get_by_role("link", name="Older").click()
    expect(rows).to_have_count(5)
    page.get_by_role("link", name="Newer").click()
    expect(rows).to_have_count(25)
    page.get_by_label("Forfeits only").check()
    page.get_by_role("button", name="Filter").click()
    expect(page.get_by_text("No matches here.")).to_be_visible()


def test_no_page_is_wider_than_a_phone(page, site, matches):
    page.set_viewport_size({"width": 360, "height": 740})
    paths = ["index.html", "matches.html", "games.html", "rules/pyramid-ball.html"]
    paths += [bot_path(MARKUP), f"matches/{matches['martian-stratego'].fixture.id}.html"]
    for path in paths:
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_chosen_theme_is_kept(page, server):
    page.goto(server.url)
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 244, 239)")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 26)")
