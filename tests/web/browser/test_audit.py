"""Every page is accessible and fits a phone, in both themes, with the longest of names."""

from functools import partial

import pytest
from playwright.sync_api import expect

import arena
from arena.config.names import LONGEST_NAME
from arena.contests import rulings
from arena.contests.live import Live, write_live
from arena.play.worker.messages import Running
from arena.results.store import StoreWriter
from arena.results.store.folder import locked
from arena.web.app import application
from arena.web.standings import Results
from arenabot import Bot
from tests.web.browser.audit import faults, visit_each
from tests.web.stage import serving

NAMES = [
    "W" * LONGEST_NAME,
    "Anna-Lena Müller-Lüdenscheidt and friends",
    *(f"bot{n}" for n in range(7)),
]


class Brief(Bot):
    """It thinks aloud, and fails after so many actions."""

    def __init__(self, most):
        self.most = most

    def act(self, turn):
        if len(turn.history) >= self.most:
            raise ValueError("out of ideas")
        turn.note("a thought", value=len(turn.history) % 5)
        return turn.random.choice(turn.legal_actions)


def field(size):
    return {name: partial(Brief, 24 - 2 * place) for place, name in enumerate(NAMES[:size])}


def play(out, size, games=("ambush",), **keys):
    arena.run_tournament(games=list(games), bots=field(size), seed=1, out=out, **keys)


@pytest.mark.failing_requests
@pytest.mark.timeout(600)
def test_a_page_of_every_route(page, tmp_path):
    play(tmp_path, 3, ["martian-stratego", "capture-the-flag-3p"], rounds=1)
    actions = ((0, "RYGB"), (1, "GBYR"), (0, "c1-d2"))
    match = Running("ab12", "martian-stratego", tuple(NAMES[:2]), actions, (9.5, 10))
    with serving(tmp_path) as server, locked(tmp_path), StoreWriter.open(tmp_path) as store:
        store.save_run("running", 12, 20)
        write_live(tmp_path, Live([match], NAMES[:1]))
        start = {"game": "martian-stratego", "opponent": "random", "seat": 0}
        game = server.post("play", start).json()["page"]
        routes = application(Results(tmp_path)).routes
        found = []
        for route in visit_each(page, server.url, routes, "index.html", game):
            if route.startswith("/play/"):
                expect(page.locator(".submit")).to_be_visible()
            found += faults(page, route)
        page.goto(f"{server.url}nowhere.html")
        found += faults(page, "not found")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("kind", ["none", "swiss", "knockout", "duel"])
def test_the_front_page_of_every_kind(page, tmp_path, kind):
    if kind == "duel":
        arena.run_duel("ambush", f"{NAMES[0]}=random", "random", max_matches=8, out=tmp_path)
    elif kind != "none":
        play(tmp_path, 9, pairing=kind, rounds=3 if kind == "swiss" else 1)
        rulings.withdraw(tmp_path, NAMES[-1], "a test")
    with serving(tmp_path) as server:
        page.goto(server.url)
        assert faults(page, kind) == []


@pytest.mark.parametrize("game", ["ambush", "infiltrate", "pyramid-ball-advanced"])
def test_the_boards_that_no_other_test_here_shows(page, server, matches, game):
    page.goto(f"{server.url}matches/{matches[game].fixture.id}.html#move=10")
    assert faults(page, game) == []


def test_the_audit_finds_faults(page, server):
    page.goto(f"{server.url}games.html")
    page.evaluate("""() => {
        document.querySelector("h1").style.cssText = "width: 50rem";
        document.querySelector(".theme").replaceWith(document.createElement("button"));
    }""")
    found = "\n".join(faults(page, "spoilt"))
    assert "button-name" in found and "390 pixels, dark: the page is too wide" in found
