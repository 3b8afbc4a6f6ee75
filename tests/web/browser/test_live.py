"""Watching a real `arena run`."""

import re
import subprocess

from playwright.sync_api import expect

from tests.web.stage import ARENA, serving

# It moves slowly until told to resign, so the test sets the pace.
BOT = """
import pathlib, time
from arenabot import Bot, run

class Slow(Bot):
    def act(self, turn):
        time.sleep(0.5)
        if pathlib.Path(__file__).parents[1].joinpath("resign").exists():
            return "forfeit"
        return next((a for a in turn.legal_actions if "x" not in a), turn.legal_actions[0])

run(Slow)
"""
TOURNAMENT = """
name = "Live Cup"
games = ["martian-stratego"]
rounds = 1
time = "none"
workers = 1
seed = 1
options.martian-stratego.quiet_limit = 10000
bots = [{ name = "slow", command = "python bots/slow.py" }, { builtin = "random" }]
"""


def test_standings_and_a_running_match_update_by_themselves(page, browser, tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/slow.py").write_text(BOT)
    (tmp_path / "tournament.toml").write_text(TOURNAMENT)
    with serving(tmp_path / "results") as server:
        standings = browser.new_page()
        standings.goto(server.url)
        expect(standings.locator("h1")).to_have_text("No tournament here yet")
        with subprocess.Popen([*ARENA, "run"], cwd=tmp_path) as run:
            try:
                expect(standings.locator(".progress")).to_contain_text("0 of 2 matches")
                watch_a_match(page, server)
            finally:
                (tmp_path / "resign").touch()
        assert run.returncode == 0
        expect(page.locator(".verdict")).to_contain_text("random won")
        expect(page.locator(".moves code").first).to_have_text(re.compile("^[RYGB]{4}$"))
        expect(standings.locator(".facts")).to_contain_text("2 matches")
        expect(standings.locator(".standings tbody tr").first).to_contain_text("2–0–0")
        expect(standings.locator(".progress")).to_have_count(0)
        standings.close()


def watch_a_match(page, server):
    page.goto(f"{server.url}live.html")
    page.goto(server.url + page.locator("a.game").get_attribute("href"))
    moves = page.locator(".moves code")
    expect(moves.nth(moves.count() + 2)).to_be_attached()
    assert moves.all_inner_texts()[:2] == ["?", "?"]
    expect(page.locator(".position .unknown").first).to_be_visible()
