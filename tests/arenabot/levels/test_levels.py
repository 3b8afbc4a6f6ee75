from dataclasses import replace

import pytest

import arena
from arena.bots.starters.starter import write_starter
from arena.config import entrant_from_spec
from arena.model.settings import BUILTINS
from arenabot.builtin import NAMES, builtin
from arenabot.levels import LEVELS, judge
from arenabot.native import GAME_IDS, State, load_game
from referee.game import IllegalAction
from referee.registry import load_view
from tests.arenabot.builtin.table import Chair, play
from tests.arenabot.builtin.test_plugin_games import Nim, Open, Played, choices
from tests.harness import arena as command
from tests.harness import records
from tests.native.playthroughs import recorded_actions

SHORT = {
    "infiltrate": {"turn_limit": 10},
    "capture-the-flag": {"quiet_limit": 6},
    "capture-the-flag-3p": {"quiet_limit": 6},
    "martian-stratego": {"quiet_limit": 20, "mountains": "centre"},
    "martian-stratego-scrambled": {"quiet_limit": 20},
    "pyramid-ball": {"toss": True},
    "pyramid-ball-advanced": {"toss": True, "turn_limit": 15},
}


def test_the_arena_and_the_kit_name_the_same_built_ins():
    assert BUILTINS == NAMES == ("random", "greedy", "search", *LEVELS)
    assert [builtin(name).number for name in LEVELS] == list(range(1, 11))


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_level_plays_legally_repeats_for_a_seed_and_varies_with_it(game):
    view = load_view(game, tuple(SHORT.get(game, {}).items()))
    bots = [LEVELS["level6"], LEVELS["level1"], LEVELS["level4"]][: view.game.seats]
    first, again, other = (play(view, bots, seed)[1] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("game", ["ambush", "infiltrate", "capture-the-flag", "pyramid-ball"])
def test_a_level_that_never_slips_still_varies_its_opening(game):
    view = load_view(game, (("turn_limit", 2),) if game == "infiltrate" else ())
    state = view.game.start()
    if game == "infiltrate":
        state = view.game.play(state, "SMMMLL", "SMMMLL")
    firsts = {Chair(LEVELS["level7"], view, 0, seed).act(state) for seed in range(8)}
    assert len(firsts) > 1


@pytest.mark.parametrize("game", ["martian-stratego", "martian-stratego-scrambled"])
def test_hidden_colours_make_no_difference(game):
    rules = load_game(game)
    state = rules.start()
    for actions in recorded_actions(game)[:14]:
        state = rules.play(state, *actions)
    (seat,) = rules.to_act(state)
    texts = {rules.text(rules.redraw(state, seat, seed)) for seed in range(6)}
    assert len(texts) > 2
    assert len({judge(text, seat, level=7) for text in (*texts, rules.text(state, seat))}) == 1


def test_a_level_in_a_plug_in_is_the_generic_search():
    assert choices(LEVELS["level6"], Open(Nim()), Played(("3", "2"))) == {"2"}


def test_a_level_plays_alike_as_a_process_and_in_process_whatever_the_clock(tmp_path):
    flags = "--game ambush --bot level7 --bot level2 --rounds 1 --seed 5"
    command(f"run {flags} --time 1ms/move --out", tmp_path / "out")
    launched = records(tmp_path / "out")
    assert [record["forfeits"] for record in launched] == [[], []]
    for record in launched:
        here = arena.play_match("ambush", record["bots"], seed=5, time="1ms/move")
        assert [list(played) for played in here.actions] == record["actions"]


RACE = "infiltrate 0 ...m../....../....../....../m...../.LM... 000/000 9 -"


def test_judge_finds_the_blunder_that_loses():
    """Seat 1 wins from a2 unless seat 0 shuts both a1 and b1."""
    lost = judge(RACE, 0, "b1-c2", level=7)
    assert lost.played == 0
    assert lost.value > 0.05
    assert judge(RACE, 0, lost.best, level=7).played > 0.05


def test_judge_takes_a_win_and_values_a_forfeit():
    text = "infiltrate 0 ...m../M...../....../....../....../...... 000/000 9 -"
    assert judge(text, 0, "forfeit", level=1)[1:] == (1, 0)
    assert judge(text, 0).best in ("a5-a6", "a5-b6")
    assert judge(text, 0).played is None


@pytest.mark.parametrize("game", GAME_IDS)
def test_judge_values_every_kind_of_decision(game):
    rules = load_game(game)
    state, seen = rules.start(), set()
    for actions in recorded_actions(game):
        for seat, action in zip(rules.to_act(state), actions, strict=True):
            if (kind := (rules.facts(state).phase, seat)) not in seen:
                seen.add(kind)
                found = judge(rules.text(state, seat), seat, action, level=6)
                rules.check(state, seat, found.best)
                assert 0 <= found.played <= found.value <= 1
        state = rules.play(state, *actions)


def test_judge_refuses_what_the_engine_must_not_be_given():
    over = load_game("infiltrate").play(State(RACE), "forfeit")
    for arguments in [(RACE, 1), (RACE, 7), (RACE, 0, "a2-a1"), (RACE, 0, "foul"), (str(over), 0)]:
        with pytest.raises(IllegalAction):
            judge(*arguments)
    with pytest.raises(ValueError, match="from 1 to 10"):
        judge(RACE, 0, level=11)


def test_a_bot_s_folder_keeps_a_level_s_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_starter("python", tmp_path / "level3")
    (tmp_path / "level4").mkdir()  # results, say
    assert entrant_from_spec("level3").source == tmp_path / "level3"
    assert entrant_from_spec("level4").builtin == "level4"


def test_a_stranger_who_copies_a_level_s_command_is_no_built_in():
    assert replace(entrant_from_spec("level10"), stranger=True).builtin is None
