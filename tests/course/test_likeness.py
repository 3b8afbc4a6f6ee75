"""Remarks on hand-ins that play as a starter, a built-in or another entrant does."""

from pathlib import Path

import pytest

from arena import run_tournament
from arena.bots.starters.starter import FILES_TO_EDIT, starter_files, write_starter
from arena.config import hand_in_entrant
from arena.course.feedback import write_feedback
from arena.course.references import is_untouched_starter
from arena.model.events import Stop
from tests.config.files import write
from tests.course.downloads import bot, nth
from tests.course.test_grades import OUT, grades

# It differs from `random` only from its ninth decision on.
LATE_IDEA = bot("turn.legal_actions[0] if turn.history[16:] else turn.random_action()")
NEEDS_A_CLOCK = nth(7).replace("return", "turn.time_left / 20\n        return")


@pytest.mark.slow
def test_copies_get_a_remark_that_only_the_teacher_sees():
    starter = starter_files("python", True)[Path("bot.py")].decode()
    bots = {
        "ash": starter.replace("POSITIONS", "MOST"),
        "bay": "from arenabot import run\nfrom arenabot.builtin.greedy import Greedy\nrun(Greedy)",
        "elm": NEEDS_A_CLOCK,
        "fig": NEEDS_A_CLOCK.replace("Mine", "Own"),
        "ivy": LATE_IDEA,
    }
    for name, code in bots.items():
        write(f"inbox/{name}.py", code)
    write("roster.csv", "name,id\n" + "".join(f"{name},{name}\n" for name in bots))
    keys = {"submissions": "inbox", "roster": "roster.csv", "sandbox": False, "workers": 1}
    run_tournament(games=["ambush"], pairing="swiss", rounds=1, out=OUT, **keys)
    assert {id: line["remarks"] for id, line in grades().items()} == {
        "ash": "plays the same as the starter",
        "bay": "plays the same as greedy",
        "elm": "plays the same as fig",
        "fig": "plays the same as elm",
        "ivy": "",
    }
    write_feedback(OUT, Path("feedback"), 0, lambda event: None, Stop())
    assert "same as" not in Path("feedback/elm/index.html").read_text("utf-8")


@pytest.mark.parametrize("language", FILES_TO_EDIT)
def test_an_untouched_starter_is_known_in_any_language(language, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write_starter(language, Path("ash"))
    assert is_untouched_starter(hand_in_entrant("ash", Path("ash")), OUT)
    with Path("ash", FILES_TO_EDIT[language]).open("a") as file:
        file.write("x")
    assert not is_untouched_starter(hand_in_entrant("ash", Path("ash")), OUT)
    assert not (tmp_path / "cache").exists()  # Nothing was compiled, so no compiler was fetched.
