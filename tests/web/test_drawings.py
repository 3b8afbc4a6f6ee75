"""What the games draw, and what each audience is shown."""

import json
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from arena.web import drawings
from arena.web.frames import ReplayFrames
from referee.drawing import Drawing, svg
from referee.registry import game_box, load_game
from referee.replay import decisions
from tests.manual.pages import page
from tests.web.pictures import BUILT_IN, pictures
from tests.web.stage import BOTS, MARKUP, random_match

NAMES = ("ann", "bob", "cy")
STRATEGO = {
    "martian-stratego": ("RYGB", "GBYR", "BGYR"),
    "martian-stratego-scrambled": ("RYGB/RYGB", "GBYR/RYGB", "BGYR/YRBG"),
}


def captions(game, *actions):
    replay = ReplayFrames(load_game(game), NAMES, actions).all_views()
    return [" ".join(frame["caption"]) for frame in replay["views"]["all"]["frames"]]


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_rules_pages_pictures_are_not_stale(game):
    assert pictures(game)
    for path, text in pictures(game).items():
        assert path.read_text(encoding="utf-8") == text, "run `python -m tests.web.pictures`"
        ElementTree.fromstring(text)


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_action_changes_a_well_formed_picture(game):
    match = random_match(game, most=80, last=None)
    replay = ReplayFrames(match.game, BOTS, match.actions).all_views()
    ElementTree.fromstring(f"<svg>{''.join(replay['parts'])}</svg>")
    view = replay["views"]["all"]
    assert [(move["seat"], move["action"]) for move in view["moves"]] == match.actions
    assert view["frames"][-1]["move"] == len(match.actions)
    for before, after in pairwise(view["frames"]):
        assert before["parts"] != after["parts"] or "passed" in after["caption"][0]


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_every_legal_action_can_be_entered(game_id):
    match = random_match(game_id, seed=1, most=60, last=None)
    game = match.game
    for decision in decisions(game, match.actions):
        for seat, action in zip(decision.seats, decision.actions, strict=True):
            drawing = drawings.drawing_for(game, [seat], has_secrets=True)
            if form := drawing.form(decision.before, seat):
                game.check(decision.before, seat, "".join(field.initial for field in form))
                assert drawing.preview(decision.before, seat, action).parts
                # A defender's pass in the basic game does nothing, so the form leaves it out.
                assert spells(form, action) or (game_id, ":" in action) == ("pyramid-ball", True)
            else:
                legal = game.legal_actions(decision.before, seat)
                paths = sorted(tuple(drawing.clicks(decision.before, a)) for a in legal)
                assert all(later[: len(path)] != path for path, later in pairwise(paths))


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_every_decision_has_a_question_and_every_match_an_ending(game_id):
    match = random_match(game_id, seed=2, most=10_000, last=None, time="none")
    replay = ReplayFrames(match.game, BOTS, match.actions)
    drawing = replay.drawing([0])
    for decision in decisions(match.game, match.actions):
        question = drawing.question(decision.before, decision.seats[0])
        assert question != Drawing.question(drawing, decision.before, 0)
        if question.example:
            match.game.check(decision.before, decision.seats[0], question.example)
    assert replay.ending().endswith(".")


def test_a_capture_of_the_flag_game_says_what_a_click_removes_and_who_took_the_flag():
    game = load_game("capture-the-flag")
    drawing = drawings.drawing_for(game, [0], has_secrets=False)
    assert "for good" in drawing.question(game.start()._replace(removing=True), 0).words
    match = random_match("capture-the-flag", seed=2, most=10_000, last=None, time="none")
    seat, action = match.actions[-1]
    ending = ReplayFrames(game, NAMES, match.actions).ending()
    assert ending == f"{svg.SEAT_COLOURS[seat].title()} took the flag on {action[-2:]}."


def test_a_plan_has_a_pass_only_if_it_is_thrown_and_the_rules_sample_is():
    game, random = load_game("pyramid-ball"), Random(1)
    drawing, start = drawings.drawing_for(game, [0], has_secrets=False), game.start()
    sample = re.search(r"program \| both, in secret \| `(.*)`", game_box(game.id).page.read_text())
    for program in [sample[1], *(game.random_action(start, 0, random) for _ in range(300))]:
        events = [e.kind for f in game.frames(start, program, ".../.../...") for e in f.events]
        assert "pass" in events or program != sample[1]
        if "stop" not in events:
            assert ("pass to" in "".join(drawing.preview(start, 0, program).parts)) == (
                "pass" in events
            )


def spells(form, action):
    for field in form:
        fitting = filter(action.startswith, field.choices)
        action = action.removeprefix(max(fitting, key=len, default=""))
    return not action


@pytest.mark.parametrize("game", STRATEGO)
def test_a_hidden_setup_changes_nothing_but_its_owners_view(game):
    own, *theirs = STRATEGO[game]
    # Both setups have red on h8, which is all that the attack shows.
    moves = ["c1-d2", "h8-g7", "d2-e3", "g7-f6", "e3-d4", "f6-e5", "d4xe5"]

    def shown(sees):
        replays = [
            ReplayFrames(
                load_game(game), NAMES, [(n % 2, a) for n, a in enumerate([own, setup, *moves])]
            )
            for setup in theirs
        ]
        return {json.dumps([replay.views({"it": sees}), replay.latest(sees)]) for replay in replays}

    assert len(shown([])) == len(shown([0])) == 1
    assert len(shown([1])) == len(shown([0, 1])) == 2


def test_a_game_with_no_drawing_shows_its_diagram_only_to_who_may_know(monkeypatch):
    monkeypatch.setattr(drawings, "game_box", lambda game: replace(game_box(game), drawing=None))
    game = load_game("martian-stratego")
    replays = [ReplayFrames(game, NAMES, [(0, "RYGB"), (1, setup)]) for setup in ("GBYR", "BGYR")]
    for sees in ([], [0]):
        assert replays[0].views({"it": sees}) == replays[1].views({"it": sees})
    assert "gg      bb" in "".join(replays[0].latest([0, 1]).parts)
    assert "COLOUR_RED" in "".join(replays[0].latest([0]).parts)
    open_game = ReplayFrames(load_game("ambush"), NAMES, [(0, "S@a1")])
    assert "Turns played: 1" in "".join(open_game.latest([]).parts)


def test_pyramid_ball_is_played_step_by_step():
    assert captions("pyramid-ball", (0, ".../...:L/..."), (1, ".../.../.s.")) == [
        "The start.",
        "Row 1 step.",
        "Row 2 pass: the orange medium throws to the orange large.",
        "Row 2 step.",
        "Row 3 step: the purple medium pushes the orange medium.",
        "ann played “.../...:L/...”. bob played “.../.../.s.”.",
    ]


def test_captures_are_put_into_words():
    ambush = captions("ambush", (0, "S@a1"), (1, "S@b1"), (0, "M@c1"))
    assert ambush[-1] == "ann placed a medium on c1; captured: b1."
    moves = ["RYGB", "GBYR", "c1-d2", "f8-e7", "d2-e3", "e7-f6", "e3-d4", "h8-g7", "a1-b2", "g7-h6"]
    moves += ["d4-e5", "d8-e7", "e5xf6"]
    stratego = captions("martian-stratego", *((n % 2, move) for n, move in enumerate(moves)))
    assert stratego[-1] == "ann attacked f6 from e5: yellow drew with yellow."


def test_shapes_keep_text_as_text():
    shape = svg.placed((0, 0), svg.text((0, 0), MARKUP, style='"><script>'), title=MARKUP)
    title, text = ElementTree.fromstring(shape)
    assert (title.text, text.text, text.get("class")) == (MARKUP, MARKUP, '"><script>')


def test_a_stack_shows_each_of_its_pyramids():
    pyramids = ((0, 1), (1, 3), (0, 2), (0, 3))
    shapes = ElementTree.fromstring(svg.stack(pyramids)).iterfind(".//g[@class]")
    drawn = [(shape.get("class"), len(shape.findall("circle"))) for shape in shapes]
    assert drawn == [(f"seat{seat}", pips) for seat, pips in pyramids]


def test_the_manuals_example_draws(monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.syspath_prepend(root / "examples/plugin")
    section = page("add-a-game.md").partition("## Draw it")[2]
    names = {}
    exec(section.partition("```python")[2].partition("```")[0], names)
    from summit.rules import Summit

    *_, last = decisions(Summit(), [(0, "L"), (1, "S")])
    picture = names["SummitDrawing"](Summit(), ()).draw(last.after, last)
    assert [ElementTree.fromstring(part).tag for part in picture.parts] == ["g", "g", "circle"]
