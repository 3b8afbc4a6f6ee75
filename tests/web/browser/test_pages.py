"""The pages of results, served and from disk."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from arena.web.site import bot_path
from tests.web.stage import ARENA, BOTS, CLIMBER, MARKUP, arena, played, serving, writing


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


def test_draws_are_explained_where_there_are_three_seats(page, site):
    for path, count in [
        ("standings/capture-the-flag-3p", 1),
        ("bots/alice", 1),
        ("standings/ambush", 0),
    ]:
        page.goto(f"{site}{path}.html")
        expect(page.get_by_text("a draw is a shared first place")).to_have_count(count)


def test_the_chosen_theme_is_kept(page, server):
    page.goto(server.url)
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 244, 239)")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 19, 26)")


def test_after_back_the_filters_are_those_of_the_list(page, site):
    page.goto(f"{site}matches.html")
    rows = page.locator(".matches tbody tr")
    for game in ("infiltrate", "pyramid-ball"):
        page.get_by_label("Game").select_option(game)
        page.get_by_role("button", name="Filter").click()
        page.wait_for_url(f"**/*game={game}&*")
    page.go_back()
    expect(rows).to_contain_text(["Infiltrate"])
    expect(page.get_by_label("Game")).to_have_value("infiltrate")


def test_forfeits_against_a_bot_are_found_with_their_ids(page, site):
    page.goto(f"{site}matches.html?game=ambush")
    page.get_by_label("Against").select_option(CLIMBER)
    page.get_by_label("Forfeits only").check()
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**/*forfeits=1")
    expect(page.locator(".matches tbody tr")).to_have_count(25)
    expect(page.get_by_label("Against")).to_have_value(CLIMBER)
    match = page.locator(".matches .id").first.inner_text()
    assert page.locator(".watch").first.get_attribute("href") == f"matches/{match}.html"


def test_paging_back_while_matches_arrive_shows_none_twice(page, tmp_path):
    matches = [played("ambush", BOTS[:2], round, most=0) for round in range(1, 63)]
    with writing(tmp_path, ["ambush"]) as store, serving(tmp_path) as server:
        store.add(matches[:50])
        page.goto(f"{server.url}matches.html")
        page.get_by_role("link", name="Older").click()
        store.add(matches[50:])
        ids = []
        for count in (25, 25, 12):
            page.wait_for_load_state()
            expect(page.locator(".matches .id")).to_have_count(count)
            ids += page.locator(".matches .id").all_inner_texts()
            if count == 25:
                with page.expect_navigation():
                    page.get_by_role("link", name="Newer").click()
        assert sorted(ids) == sorted(match.fixture.id for match in matches)


def test_an_open_replay_notices_a_void_and_keeps_to_its_own_playing(page, tmp_path):
    first, again = (played("ambush", BOTS[:2], most=most) for most in (5, 9))
    with writing(tmp_path, ["ambush"]) as store:
        store.add([first])
    with serving(tmp_path) as server:
        page.goto(f"{server.url}matches/{first.fixture.id}.html#move=3")
        arena("void", tmp_path, first.fixture.id, "--reason", "suspected copy")
        expect(page.locator(".warning")).to_contain_text("set aside")
        with writing(tmp_path, ["ambush"]) as store:
            store.add([again])
        expect(page.get_by_text("A later playing")).to_be_visible()
        page.reload()
        expect(page.locator(".counter")).to_have_text("Move 3 of 6")
        assert "suspected" not in page.content()
        page.get_by_text("A later playing").click()
        expect(page.locator(".counter")).to_have_text("Move 0 of 10")


def test_a_rules_page_has_its_own_picture_with_a_legend(page, site):
    page.goto(f"{site}rules/martian-stratego-scrambled.html")
    expect(page.locator(".board")).to_have_accessible_name(re.compile("a scrambled match"))
    expect(page.locator(".legend")).to_contain_text("Seat 0 is orange. Seat 1 is purple.")
    expect(page.locator(".board")).not_to_contain_text(re.compile("blue('s| has)"))
    expect(page.locator(".legend")).to_contain_text("The grey peaks are mountains.")
