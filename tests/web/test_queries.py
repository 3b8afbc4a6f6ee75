"""Filtering and paging, against a plain reading of every match."""

import time
from itertools import pairwise, product
from random import Random

import pytest

from arena.contests.live import Live, write_live
from arena.results.store import Store
from arena.results.store.folder import locked
from arena.web import queries, standings
from arena.web.queries import Filter
from arena.web.standings import NoTournament, Results
from tests.web.stage import BOTS, played, writing

GAMES = {"ambush": 2, "capture-the-flag-3p": 3}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("results"), Random(1)
    with writing(folder, GAMES) as writer:
        for number, game in enumerate(random.choices(list(GAMES), k=60)):
            bots = tuple(random.sample(BOTS, GAMES[game]))
            most = random.choice([0, 1, 99]) if game == "ambush" else number % 3
            writer.add([played(game, bots, number, most=most)])
        writer.set_aside([match for match in writer.matches() if match.row % 7 == 0], "a test")
    with Store.open(folder) as store:
        yield store


def fits(match, wanted):
    reasons = dict(zip(match.bots, match.reasons, strict=True))
    forfeited = reasons.get(wanted.bot) if wanted.bot else any(match.reasons)
    return (
        wanted.game in ("", match.game)
        and {wanted.bot, wanted.opponent} <= {"", *match.bots}
        and (forfeited or not wanted.forfeits)
    )


def test_every_filter_pages_through_its_matches_and_back(store):
    meetings = [("", ""), (BOTS[1], ""), ("", BOTS[1]), (BOTS[1], BOTS[2])]
    for game, meeting, forfeits in product(["", *GAMES], meetings, [False, True]):
        wanted = Filter(game, *meeting, forfeits)
        pages = [queries.page(store, wanted, size=4)]
        while pages[-1].has_older:
            pages.append(queries.page(store, wanted, before=pages[-1].matches[-1].row, size=4))
        expected = [match for match in store.matches(order="latest") if fits(match, wanted)]
        assert expected
        assert [match for page in pages for match in page.matches] == expected
        for newer, older in pairwise(pages):
            assert queries.page(store, wanted, after=older.matches[0].row, size=4) == newer


def test_a_reports_sample_gives_every_seating_a_match_first(store):
    def kinds(matches):
        return {(match.game, match.bots, match.reasons) for match in matches}

    all_kinds = kinds(store.matches(set_aside=False))
    assert kinds(store.sample(len(all_kinds))) == all_kinds


@pytest.mark.parametrize("quick_seconds", [60, -1], ids=["at once", "in the background"])
def test_standings_are_kept_until_the_store_changes(tmp_path, monkeypatch, quick_seconds):
    monkeypatch.setattr(standings, "_QUICK_SECONDS", quick_seconds)
    monkeypatch.setattr(standings, "_IDLE_FACTOR", 0)
    results = Results(tmp_path)

    def wait_for(matches):
        while True:
            with results._rating:  # a rating that ends in mid-poll would start a needless second
                write_live(tmp_path, Live([], []))
            with results.store() as store:
                now = results.standings(store)
                if now.front.matches == matches:
                    assert results.standings(store) is now
                    return
            time.sleep(0.01)

    with writing(tmp_path, ["ambush"]) as writer:
        with locked(tmp_path):
            wait_for(0)
            writer.add([played("ambush", BOTS[:2], most=0)])
            wait_for(1)
            writer.set_aside(list(writer.matches()), "a test")
            wait_for(0)
        writer.add([played("ambush", BOTS[:2], most=0)])
        with results.store() as store:
            assert results.standings(store).front.matches == 1, "with no run, they never lag"


def test_a_tournament_that_is_forgotten_in_mid_request_is_simply_not_there(tmp_path):
    results = Results(tmp_path)
    with writing(tmp_path) as writer, pytest.raises(NoTournament), results.store() as store:
        writer.forget_if_unplayed()
        results.status(store)
