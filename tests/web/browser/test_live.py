"""Watching a real `arena run`."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.stage import ARENA, BOTS, played, serving, writing

# It moves slowly unless told to think or to resign, so the test sets the pace.
BOT = """
import pathlib, time
from arenabot import Bot, run

class Slow(Bot):
    def act(self, turn):
        time.sleep(0.3)
        folder = pathlib.Path({folder!r})
        while (folder / "think").exists():
            time.sleep(0.05)
        if (folder / "resign").exists():
            return "forfeit"
        return next((a for a in turn.legal_actions if "x" not in a), turn.legal_actions[0])

run(Slow)
"""
TOURNAMENT = """
name = "Live Cup"
games = ["martian-stratego"]
rounds = 1
time = "1000s+1s"
workers = 1
seed = 1
options.martian-stratego.quiet_limit = 10000
bots = [{ name = "slow", command = "python bots/slow.py" }, { builtin = "random" }]
"""


@contextmanager
def running(folder):
    """`arena run`, which is told to finish when the block ends."""
    (folder / "bots").mkdir(exist_ok=True)
    (folder / "bots/slow.py").write_text(BOT.format(folder=str(folder)))
    (folder / "tournament.toml").write_text(TOURNAMENT)
    (folder / "resign").unlink(missing_ok=True)
    with subprocess.Popen([*ARENA, "run"], cwd=folder) as run:
        try:
            yield run
        finally:
            (folder / "resign").touch()
            (folder / "think").unlink(missing_ok=True)


def test_standings_and_a_running_match_update_by_themselves(page, browser, tmp_path):
    with serving(tmp_path / "results") as server:
        standings, live = browser.new_page(), browser.new_page()
        standings.goto(server.url)
        expect(standings.locator("h1")).to_have_text("No tournament here yet")
        with running(tmp_path) as run:
            expect(standings.locator(".run-state")).to_contain_text(
                "Tournament running 0 of 2 matches"
            )
            live.goto(f"{server.url}live.html")
            watch_a_match(page, server)
            (tmp_path / "think").touch()
            clock = page.locator(".players .clock[running]")
            expect(clock).not_to_have_text(clock.inner_text())
            expect(live.locator(".clock[running]")).to_be_visible()
        assert run.returncode == 0
        expect(page.locator(".verdict")).to_contain_text("random won")
        expect(page.locator(".moves code").first).to_have_text(re.compile("^[RYGB]{4}$"))
        expect(standings.locator(".facts")).to_contain_text("2 matches")
        expect(standings.locator(".standings tbody tr").first).to_contain_text("2–0–0")
        expect(live.locator(".empty").first).to_contain_text("Tournament finished")
        for each in (page, standings, live):
            expect(each.locator(".run-state")).to_have_text(
                "Tournament finished 2 matches random won."
            )
        standings.close()
        live.close()


def watch_a_match(page, server):
    page.goto(f"{server.url}live.html")
    page.goto(server.url + page.locator("a.game").get_attribute("href"))
    moves = page.locator(".moves code")
    expect(moves.nth(moves.count() + 2)).to_be_attached()
    assert moves.all_inner_texts()[:2] == ["?", "?"]
    expect(page.locator(".position .unknown").first).to_be_visible()


@pytest.mark.failing_requests
def test_a_killed_run_is_called_stopped_and_its_next_playing_is_not_joined(page, tmp_path):
    with serving(tmp_path / "results") as server:
        with running(tmp_path) as run:
            watch_a_match(page, server)
            run.kill()
        expect(page.locator(".run-state")).to_contain_text("Tournament stopped 0 of 2 matches")
        expect(page.get_by_text("Stopped, with no result")).to_be_visible()
        expect(page.locator(".verdict .live")).to_be_hidden()
        for path in ("", "matches.html", "bots/slow.html", "games.html", "play.html"):
            assert "Tournament stopped" in server.get(path).text, path

        shown = page.locator(".moves code").count()
        page.evaluate("window.isFirstPlaying = true")
        page.context.set_offline(True)
        expect(page.locator(".lost")).to_contain_text("can't be reached")
        with running(tmp_path):
            update = page.url.removeprefix(server.url).replace(".html", ".json")
            while server.get(update).json().get("played", 0) <= shown:
                page.wait_for_timeout(100)
            page.context.set_offline(False)
            page.wait_for_function("() => !window.isFirstPlaying")
            expect(page.locator(".verdict .live")).to_be_visible()


@pytest.mark.failing_requests
def test_a_page_says_when_the_server_is_lost_and_stops_when_it_is_back(page, folder, matches):
    with serving(folder) as server:
        page.goto(server.url)
    expect(page.locator(".lost")).to_contain_text("can't be reached")
    with serving(folder, port=server.port):
        expect(page.locator(".lost")).to_be_empty()


def test_a_pointer_resting_on_a_link_stops_nothing(page, tmp_path):
    with writing(tmp_path, ["ambush"]) as store, serving(tmp_path) as server:
        for round, path in enumerate(["matches.html", "live.html"]):
            store.add([played("ambush", BOTS[:2], 2 * round + 1, most=0)])
            page.goto(server.url + path)
            page.locator(".watch").first.hover()
            store.add([played("ambush", BOTS[:2], 2 * round + 2, most=0)])
            expect(page.locator(".watch")).to_have_count(2 * round + 2)
