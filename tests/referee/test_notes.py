"""Notes: how a match keeps them, how a record reads them, and that no opponent is sent one."""

import asyncio
import json
import math

import pytest

from referee.match import Match
from referee.record import InvalidRecord, Note, Record
from referee.registry import game_box, load_game
from tests.referee.client import hello, referee, say


def played(game, answers):
    """The record of a match in which each (seat, action, text, value) is noted and answered."""
    match = Match(load_game(game), None)
    match.begin()
    for seat, action, text, value in answers:
        match.note(seat, text, value)
        match.answer(seat, action, 0)
    return match.record()


def test_a_note_stands_at_its_action_whoever_answered_first():
    answers = [(1, "L", "second", 2.0), (0, "SM", "", 0.0), (0, "nonsense", "why not", None)]
    record = played("infiltrate", answers)
    assert record.notes == (Note(0, 0, "", 0), Note(1, 1, "second", 2), Note(2, 0, "why not", None))
    assert Record.from_json(record.to_json()) == record
    written = json.loads(record.to_json())["notes"][2]
    assert written == {"index": 2, "seat": 0, "text": "why not", "value": None}


@pytest.mark.parametrize("value", [None, math.nan, math.inf, -math.inf])
def test_a_record_with_nothing_to_note_has_no_such_key(value):
    assert "notes" not in played("ambush", [(0, "forfeit", "", value)]).to_json()


def test_text_is_cut_at_the_limits_and_values_go_on():
    match = Match(load_game("martian-stratego", {"quiet_limit": 1000}), None)
    match.begin()
    while len(match.actions) < 300:
        for seat in match.take_unasked():
            match.note(seat, "é" * (1500 if seat else 1), 1.0)
            match.answer(seat, min(match.legal_actions(seat), key=lambda a: "x" in a), 0)
    match.answer(match.take_unasked()[0], "forfeit", 0)
    notes = match.record().notes
    assert [len(note.text) for note in notes if note.seat == 1] == [1000] * 100 + [0] * 50
    assert [note.text for note in notes if note.seat == 0] == ["é"] * 150


def with_notes(notes):
    record = played("ambush", [(0, "S@a1", "", None), (1, "forfeit", "", None)])
    return json.dumps(json.loads(record.to_json()) | {"notes": notes})


GOOD = {"index": 1, "seat": 1, "text": "hm", "value": 3}


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ([GOOD | {"index": 2}], "seat 1 has no action at index 2"),
        ([GOOD | {"index": -1}], "seat 1 has no action at index -1"),
        ([GOOD | {"seat": 0}], "seat 0 has no action at index 1"),
        ([GOOD | {"text": 5}], '"text" must be a string'),
        ([GOOD | {"value": "high"}], '"value" must be a finite number'),
        ([GOOD | {"value": math.nan}], '"value" must be a finite number'),
        ([GOOD | {"value": 10**400}], '"value" must be a finite number'),
        ([GOOD, GOOD], 'item 2 of "notes": notes must be in the order'),
        ([GOOD, "hm"], "a note is a JSON object"),
    ],
)
def test_a_note_that_does_not_fit_makes_its_record_invalid(notes, words):
    with pytest.raises(InvalidRecord, match=words):
        Record.from_json(with_notes(notes))


@pytest.mark.parametrize("notes", ["a fine game", ["a fine game"], [{"by": "me"}], None])
def test_another_writers_notes_are_ignored(notes):
    assert Record.from_json(with_notes(notes)).notes == ()


def wire_and_record(game_id, noting):
    """All that seat 1 is sent, and the record, when seat 0 does or doesn't add notes."""

    async def play(stream, note):
        heard = []
        while not (heard and heard[-1].HasField("match_end")):
            for event in (await stream.read()).events:
                heard.append(event)
                if event.HasField("match_start"):
                    await say(stream, ready={"match_id": "m"})
                elif event.HasField("prompt"):
                    prompt = event.prompt
                    action = "forfeit" if prompt.history_start > 8 else prompt.legal_actions[0]
                    reply = {"match_id": "m", "prompt_id": prompt.prompt_id, "action": action}
                    await say(stream, reply=reply | note)
                    prompt.ClearField("last_charge_seconds")
        return [event.SerializeToString(deterministic=True) for event in heard]

    async def scenario():
        async with referee() as (lobby, channel):
            sessions = [lobby.expect(name) for name in "ab"]
            streams = [await hello(channel, session.token) for session in sessions]
            for stream in streams:
                await stream.read()
            match = Match(load_game(game_id), None)
            view = game_box(game_id).view(match.game)
            lobby.seat("m", match, view, sessions, [1, 2], lambda table: None)
            note = {"note": f"a plan, by {sessions[0].token}", "value": 0.5} if noting else {}
            _, heard = await asyncio.gather(play(streams[0], note), play(streams[1], {}))
            return heard, match.record()

    return asyncio.run(scenario())


@pytest.mark.parametrize("game", ["ambush", "martian-stratego", "pyramid-ball"])
def test_a_note_reaches_no_opponent_and_holds_no_token(game):
    heard, record = wire_and_record(game, noting=True)
    assert heard == wire_and_record(game, noting=False)[0]
    own = [index for index, (seat, _) in enumerate(record.actions) if seat == 0]
    assert record.notes == tuple(Note(index, 0, "a plan, by [token]", 0.5) for index in own)
    assert len(own) > 3
