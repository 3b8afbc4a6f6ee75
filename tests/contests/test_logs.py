"""Logs by match, from real bots' pipes to `arena show --log`."""

import asyncio
import json
import re

import pytest

from arena.bots.process.supervised import Supervised
from arena.model.settings import BUILTIN_COMMAND, Entrant, Limits
from arena.play.host.match_host import hosting
from arena.play.host.output import MATCH_CHARACTERS
from arena.results.store import ORGANISER, Store
from referee.match import Match
from referee.registry import load_game
from tests.harness import arena

TALKER = """
import os, sys
from arenabot import Bot, run

print("starting")

class Talker(Bot):
    def act(self, turn):
        action = turn.random.choice(turn.legal_actions)
        print("playing", action, "in seat", turn.seat)
        {more}
        return action

run(Talker)
"""
START = (None, "starting\n")


def play(folder, more="", flags="--game ambush --rounds 3"):
    (folder / "talker.py").write_text(TALKER.format(more=more))
    arena(f"run --bot talker.py --bot random --seed 1 --workers 1 {flags}", cwd=folder)
    return Store.open(folder / "results", ORGANISER)


def test_every_line_is_kept_with_its_match_and_its_decision(tmp_path):
    # Both seats set up at once in Capture the Flag's first decision.
    with play(tmp_path, flags="--game ambush --game capture-the-flag --rounds 2") as store:
        for match in store.matches():
            seat, actions = match.bots.index("talker"), store.record(match).actions
            assert [part for part in store.log(match, "talker") if part != START] == [
                (index, f"playing {action} in seat {seat}\n")
                for index, (by, action) in enumerate(actions)
                if by == seat
            ]
            assert store.log(match, "random") == []
        index, text = store.log(match, "talker")[-1]
    shown = arena("show results --log", match.id[:8], cwd=tmp_path).stdout
    assert f"-- {index + 1}. {actions[index][1]}\n| {text}" in shown
    assert "printed nothing" in shown
    only = arena("show results --log --bot talker --format json", match.id, cwd=tmp_path).stdout
    assert json.loads(only)["talker"][-1] == {"action": index, "text": text}
    assert "a MATCH" in arena("show results --log", cwd=tmp_path, status=2).stderr


def test_a_bot_s_last_words_stand_at_its_forfeit_without_its_token(tmp_path):
    with play(tmp_path, 'print(os.environ["ARENA_TOKEN"]); os._exit(3)') as store:
        match = next(store.matches())
        start, (index, text) = store.log(match, "talker")
        assert start == START
        assert store.record(match).actions[index][1] == "forfeit"
        assert re.fullmatch(r"playing \S+ in seat 0\n\[token]\n", text)


@pytest.mark.slow
def test_a_flood_keeps_its_end_and_the_latest_matches(tmp_path):
    flood = 'print(os.urandom(100_000).hex()); print("the end")'
    with play(tmp_path, flood, "--game ambush --rounds 12") as store:
        first, *_, last = store.matches(order="oldest")
        assert store.log(first, "talker") is None
        text = "".join(part.text for part in store.log(last, "talker"))
    assert text.startswith("[earlier output was dropped]") and text.endswith("the end\n")
    assert len(text) <= MATCH_CHARACTERS
    assert (tmp_path / "results" / "arena.db").stat().st_size < 1.5 * 2**20


@pytest.mark.slow
def test_a_batch_s_output_goes_to_each_of_its_matches(tmp_path):
    with play(tmp_path, flags="--game ambush --rounds 2 --parallel 4") as store:
        for match in store.matches():
            seat, log = match.bots.index("talker"), store.log(match, "talker")
            actions = store.record(match).actions
            own = {index: action for index, (by, action) in enumerate(actions) if by == seat}
            text = "".join(part.text for part in log)
            assert all(f"playing {action} in seat {seat}" in text for action in own.values())
            assert {part.action for part in log} - {None} <= own.keys()


def test_a_silent_bot_s_supervisor_is_never_asked_for_output(monkeypatch):
    asked = []
    monkeypatch.setattr(Supervised, "take_output", lambda process: asked.append(process) or "")

    async def play():
        async with hosting(Limits()) as host:
            host.pool.enter(
                Entrant(name=n, stranger=False, command=(*BUILTIN_COMMAND, "random")) for n in "ab"
            )
            sessions = [bot.session for bot in await host.pool.launch(["a", "b"])]
            return await host.play("match", Match(load_game("ambush"), None), sessions, [1, 2])

    assert len(asyncio.run(play()).match.actions) > 20
    assert asked == []


def test_a_log_does_not_begin_with_the_forfeit_of_the_match_before(tmp_path):
    with play(tmp_path, more="action = 'nonsense'") as store:
        logs = {m.id: "".join(text for _, text in store.log(m, "talker")) for m in store.matches()}
    assert "you forfeited match" in (tmp_path / "results/logs/talker.log").read_text()
    for match, log in logs.items():
        assert "playing" in log and set(re.findall(r"forfeited match (\S+)", log)) <= {match}
