"""What the pages and a report leave out."""

from dataclasses import replace

import pytest

from arena.contests import rulings
from arena.model.settings import LeftOut
from arena.web.report import write_report
from referee.record import Forfeit, Note, Timing
from tests.web.stage import BOTS, CLIMBER, SEED, played, writing


def report_of(folder, matches, prepare=lambda store: None, **terms):
    with writing(folder / "results", ["ambush", "martian-stratego"], **terms) as store:
        store.add(matches)
        prepare(store)
    return published(folder)


def published(folder):
    write_report(folder / "results", folder / "site", 99)
    return "".join(page.read_text("utf-8") for page in (folder / "site").rglob("*.*"))


def changed(match, **fields):
    return match._replace(record=replace(match.record, **fields))


def test_the_organisers_reasons_are_never_published(tmp_path):
    voided, other = played("ambush", BOTS[:2], most=2), played("ambush", BOTS[1:], most=2)
    report_of(tmp_path, [voided, other])
    rulings.void(tmp_path / "results", [voided.fixture.id], "a private doubt")
    rulings.withdraw(tmp_path / "results", CLIMBER, "a private suspicion")
    text = published(tmp_path)
    assert text.count("This match was set aside") == 2
    assert "a private" not in text


@pytest.mark.parametrize("is_public", [True, False])
def test_error_texts_can_be_kept_off_but_a_time_losss_times_stay(tmp_path, is_public):
    crash = Forfeit(0, "crash", "KeyError: hunter2")
    late = Forfeit(0, "timeout", "it ran out of time", Timing(1200, 300, 850))
    matches = [
        changed(played("ambush", BOTS[:2], round, most=0), forfeits=(forfeit,))
        for round, forfeit in enumerate([crash, late], start=1)
    ]
    left_out = [
        LeftOut(
            name="dora",
            kind="broken",
            cause="SyntaxError: hunter3",
            file="s1234.zip",
            detail="/home/inbox",
        ),
        LeftOut(name="emil", kind="missing", cause="handed in nothing"),
    ]
    text = report_of(
        tmp_path,
        matches,
        lambda s: s.set_left_out(left_out),
        strangers=BOTS,
        publish_errors=is_public,
    )
    assert ("hunter2" in text) == is_public
    assert "1,200 ms of wall time, 300 ms of processor time, 850 ms waiting for a core" in text
    assert "1 hand-in was left out and 1 hand-in was missing." in text
    assert not any(words in text for words in ("dora", "emil", "hunter3", "s1234", "/home/inbox"))


@pytest.mark.parametrize("is_allowed", [True, False])
def test_a_strangers_notes_and_values_need_the_organisers_leave(tmp_path, is_allowed):
    notes = (Note(0, 0, "alice's idea", 0.7531), Note(1, 1, "a house bot's", 1e308))
    match = changed(played("ambush", BOTS[:2], most=4), notes=notes)
    text = report_of(tmp_path, [match], strangers=["alice"], publish_notes=is_allowed)
    assert ("s idea" in text, "0.7531" in text) == (is_allowed, is_allowed)
    assert "a house bot" in text


@pytest.mark.parametrize(
    ("state", "is_frozen", "terms", "is_shown"),
    [
        ("finished", True, {}, True),
        ("finished", False, {}, False),
        ("interrupted", True, {}, False),
        ("finished", True, {"seed_was_drawn": False}, False),
    ],
)
def test_a_drawn_seed_is_shown_once_nobody_can_use_it(tmp_path, state, is_frozen, terms, is_shown):
    def end(store):
        store.save_run(state, 0, 0)
        store.freeze(is_frozen)

    matches = [played("ambush", BOTS[:2], most=0)]
    text = report_of(tmp_path, matches, end, **{"seed_was_drawn": True} | terms)
    assert (str(SEED) in text) == is_shown
