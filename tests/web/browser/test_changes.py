"""A page that is left open stays true, whatever the organiser does."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_live import running, watch_a_match
from tests.web.stage import arena, serving

RUN = ["run", "--seed", "1", "--workers", "1", "--rounds", "1", "--bot", "a=random"]


def test_the_strip_and_the_heading_have_one_count_after_each_ruling(page, tmp_path):
    arena(*RUN, "--bot", "b=random", "--bot", "c=random", "--game", "ambush", "--out", tmp_path)
    with serving(tmp_path) as server:
        page.goto(f"{server.url}matches.html?bot=c")
        match = page.locator(".matches .id").first.inner_text()
        page.goto(server.url)
        for ruling, subject, state, count in [
            ("void", match, "stopped", "5 of 6 matches"),
            ("withdraw", "c", "finished", "2 matches"),
        ]:
            arena(ruling, tmp_path, subject, "--reason", "a test")
            expect(page.locator(".run-state")).to_contain_text(f"Tournament {state} {count}")
            expect(page.locator(".facts")).to_contain_text(count)
        expect(page.locator(".run-state")).not_to_contain_text("next run")


@pytest.mark.failing_requests
def test_after_a_fresh_start_a_page_shows_the_new_contest_or_a_notice(page, browser, tmp_path):
    arena(*RUN, "--bot", "old=random", "--game", "ambush", "--out", tmp_path)
    with serving(tmp_path) as server, browser.new_context() as others:
        bot, replay = others.new_page(), others.new_page()
        page.goto(f"{server.url}matches.html")
        bot.goto(f"{server.url}bots/old.html")
        replay.goto(server.url + page.locator(".watch").first.get_attribute("href"))
        arena(*RUN, "--bot", "new=random", "--game", "infiltrate", "--out", tmp_path, "--fresh")
        expect(page.locator("[name=bot] option")).to_have_text(["Any bot", "a", "new"])
        for old in (bot, replay):
            expect(old.locator(".lost")).to_contain_text("started afresh")
            expect(old.locator(".run-state")).to_be_hidden()
        replay.get_by_role("link", name="See the new one").click()
        expect(replay.locator(".standings")).to_contain_text("new")


def test_a_live_match_says_that_its_bot_was_withdrawn(page, tmp_path):
    with serving(tmp_path / "results") as server, running(tmp_path):
        watch_a_match(page, server)
        arena("withdraw", tmp_path / "results", "slow", "--reason", "a test")
        expect(page.get_by_text("One of its bots was withdrawn, so this match")).to_be_visible()


def test_a_duel_says_that_its_bot_was_withdrawn(page, tmp_path):
    arena("duel", "ambush", "a=random", "b=random", "--max-matches", 2, "--out", tmp_path)
    with serving(tmp_path) as server:
        page.goto(server.url)
        arena("withdraw", tmp_path, "b", "--reason", "a test")
        expect(page.locator(".finding h2")).to_contain_text("One of its bots was withdrawn")
        expect(page.locator(".run-state")).to_contain_text("Duel stopped")
