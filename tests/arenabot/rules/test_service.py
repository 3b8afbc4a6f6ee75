"""The rules service's calls, with no network, against the rules themselves."""

from random import Random

import pytest
from google.protobuf.any_pb2 import Any

from arenabot.builtin.heuristics import heuristic_for
from arenabot.rules.errors import Refusal
from arenabot.rules.service import Rules
from pyramidarena.v1 import rules_pb2 as pb
from pyramidarena.v1.ambush_pb2 import AmbushObservation
from pyramidarena.v1.martian_stratego_pb2 import MartianStrategoObservation
from referee.record import Record
from referee.registry import game_box, game_ids, load_game
from referee.replay import game_of, replay
from tests.harness import ROOT


@pytest.fixture
def rules():
    return Rules()


def as_sent(options):
    kinds = {bool: "flag", int: "number", str: "text"}
    return {name: {kinds[type(value)]: value} for name, value in options.items()}


def after(rules, game, *actions, options=None, **detail):
    start = rules.start(pb.StartRequest(game=game, options=as_sent(options or {}))).position
    line = pb.Line(state=start.state, actions=actions)
    return rules.advance(pb.AdvanceRequest(lines=[line], detail=detail)).positions[0]


def children(rules, position, **request):
    return rules.expand(pb.ExpandRequest(states=[position.state], **request)).expansions[0].children


def imagine(rules, game, seat, observation, options=None, **request):
    if not isinstance(observation, Any):
        message, observation = observation, Any()
        observation.Pack(message)
    match = {"game": game, "seat": seat, "options": as_sent(options or {})}
    request = pb.ImagineRequest(match=match, observation=observation, **request)
    return rules.imagine(request).positions


def seen(rules, position, seat):
    detail = {"seat": seat, "observation": True}
    request = pb.AdvanceRequest(lines=[{"state": position.state}], detail=detail)
    return rules.advance(request).positions[0].observation.value


def recorded(game):
    lines = (ROOT / "tests" / "vectors" / f"{game}.jsonl").read_text().splitlines()
    whole = (line for line in lines if not {"forfeit", "foul"} & set(line.split('"')))
    records = sorted(map(Record.from_json, whole), key=lambda record: len(record.actions))
    return next(record for record in records if len(record.actions) >= 25)


@pytest.mark.parametrize("game_id", game_ids())
def test_it_agrees_with_the_rules_through_a_whole_match(rules, game_id):
    record = recorded(game_id)
    game = game_of(record)
    view, heuristic = game_box(game_id).view(game), heuristic_for(game)
    position = after(rules, game_id, options=record.options)
    for decision in replay(record):
        state = decision.before
        for place, (seat, action) in enumerate(zip(decision.seats, decision.actions, strict=True)):
            legal = game.legal_actions(state, seat)
            assert position.to_act == list(decision.seats[place:])
            assert position.legal_actions == list(legal or ())
            assert position.too_many_actions == (legal is None)
            assert (position.scores, position.ranks) == (list(game.scores(state) or ()), [])

            guess = imagine(rules, game_id, seat, view.observe(state, seat), record.options)[0]
            assert (guess.to_act[0], guess.legal_actions) == (seat, position.legal_actions)

            detail = {"seat": seat, "value": True, "observation": True}
            line = pb.Line(state=position.state, actions=[action])
            options = {child.action: child for child in children(rules, position, detail=detail)}
            position = rules.advance(pb.AdvanceRequest(lines=[line], detail=detail)).positions[0]
            if legal:
                assert list(options) == list(legal)
                options[action].state = position.state
                assert options[action] == position
        assert position.value == heuristic.value(decision.after, seat)
        assert position.observation.value == view.encode(decision.after, seat)
    assert (position.ranks, position.to_act) == (list(record.ranks), [])
    assert not children(rules, position)


def test_the_second_seat_may_answer_a_secret_decision_first(rules):
    game = load_game("infiltrate")
    view = game_box("infiltrate").view(game)
    (guess,) = imagine(rules, "infiltrate", 1, view.observe(game.start(), 1))
    assert guess.to_act == [1, 0]
    line = pb.Line(state=guess.state, actions=["LL", "SM"])
    position = rules.advance(pb.AdvanceRequest(lines=[line])).positions[0]
    assert seen(rules, position, 0) == view.encode(game.play(game.start(), "SM", "LL"), 0)


def test_programs_are_sampled_and_a_seed_repeats_the_sample(rules):
    start = after(rules, "pyramid-ball")
    one, two, three = (
        [child.action for child in children(rules, start, sample=40, seed=seed)]
        for seed in (5, 5, 6)
    )
    assert len(one) == 40
    assert one == two != three


@pytest.mark.parametrize("call", ["imagine", "redraw"])
def test_hidden_colours_are_drawn_anew_and_all_that_is_known_stays(rules, call):
    true = after(rules, "martian-stratego", "RYGB", "GBRY", seat=1, observation=True)
    if call == "imagine":
        guesses = imagine(rules, "martian-stratego", 1, true.observation, count=400, seed=1)
    else:
        request = pb.RedrawRequest(state=true.state, seat=1, count=400, seed=1)
        guesses = rules.redraw(request).positions
    assert len(guesses) == 400
    assert len({guess.state for guess in guesses}) == 24
    assert {seen(rules, guess, 1) for guess in guesses} == {true.observation.value}
    assert len({seen(rules, guess, 0) for guess in guesses}) == 24


def test_a_finished_game_stays_finished_when_it_is_redrawn(rules):
    over = after(rules, "martian-stratego", "RYGB", "GBRY", "forfeit")
    assert rules.redraw(pb.RedrawRequest(state=over.state)).positions[0].ranks == [2, 1]


@pytest.mark.parametrize("game_id", game_ids())
def test_playouts_are_the_rules_own_random_play(rules, game_id):
    game, random = load_game(game_id), Random(7)
    ends, decisions = [], 0
    for _ in range(2):
        state = game.start()
        while seats := game.to_act(state):
            state = game.advance(state, *[game.random_action(state, s, random) for s in seats])
            decisions += 1
        ends.append(state)
    request = pb.PlayoutsRequest(states=[after(rules, game_id).state], count=2, seed=7)
    request.value_seat = 1
    (outcome,) = rules.playouts(request).outcomes
    assert (outcome.playouts, outcome.decisions) == (2, decisions)
    assert sum(outcome.points) == game.seats / 2
    assert outcome.value == sum(heuristic_for(game).value(end, 1) for end in ends) / 2
    assert outcome.value == (2 * outcome.points[1] - 1) * 1e6
    assert sum(outcome.scores) == sum(sum(game.scores(end) or ()) for end in ends) / 2


def test_playouts_stop_at_their_depth_and_finish_a_decision_that_was_begun(rules):
    states = [after(rules, "infiltrate", army).state for army in ("L", "LLLL")]
    request = pb.PlayoutsRequest(states=states, count=50, depth=1, seed=1, value_seat=0)
    small, large = rules.playouts(request).outcomes
    assert (small.decisions, small.points) == (50, [0.5, 0.5])
    assert small.value < large.value


def test_playouts_for_a_time_take_turns(rules):
    states = [after(rules, "ambush").state] * 3
    outcomes = rules.playouts(pb.PlayoutsRequest(states=states, seconds=0.05)).outcomes
    assert outcomes[0].playouts - outcomes[2].playouts in (0, 1)
    assert not rules.playouts(pb.PlayoutsRequest(seconds=60)).outcomes


def test_a_state_in_use_is_kept_and_the_others_go():
    rules = Rules(kept=100)
    root = after(rules, "ambush")
    first = children(rules, root)[0]
    for _ in range(20):
        assert len(children(rules, root)) == 48
    with pytest.raises(Refusal, match="was forgotten after 100 others") as refused:
        children(rules, first)
    assert refused.value.code.name == "NOT_FOUND"


def test_a_depth_first_search_keeps_the_siblings_that_it_has_yet_to_visit():
    rules = Rules(kept=20)

    def leaves(positions, depth):
        """It expands two at a time, so some of what it needs are cousins."""
        if not depth:
            return len(positions)
        total = 0
        for first in range(0, len(positions), 2):
            states = [position.state for position in positions[first : first + 2]]
            for expansion in rules.expand(pb.ExpandRequest(states=states)).expansions:
                total += leaves(expansion.children, depth - 1)
        return total

    root = after(rules, "martian-stratego", "RYGB", "RYGB")
    assert leaves([root], 3) == 413
    assert leaves([root], 4) > 3000


def test_matches_played_side_by_side_are_forgotten_once_they_are_over():
    rules = Rules(kept=100)
    start = after(rules, "ambush")
    first = children(rules, start)[0]
    states = [first.state, children(rules, children(rules, start)[1])[0].state]
    for _ in range(70):  # They end at different times, so that one is always going on.
        expansions = rules.expand(pb.ExpandRequest(states=states)).expansions
        states = [each.children[0].state if each.children else start.state for each in expansions]
    with pytest.raises(Refusal, match="was forgotten"):
        children(rules, first)


def playouts(**request):
    return lambda rules: rules.playouts(
        pb.PlayoutsRequest(states=[after(rules, "ambush").state], **request)
    )


FITTING = game_box("ambush").view(load_game("ambush")).observe(load_game("ambush").start(), 0)


def ambush_with(**changes):
    observation = AmbushObservation(**{"players": FITTING.players} | changes)
    return lambda rules: children(rules, imagine(rules, "ambush", 0, observation)[0])


REFUSALS = {
    "did you mean 'ambush'": lambda rules: after(rules, "ambsh"),
    "ambush has no option 'toss'": lambda rules: after(rules, "ambush", options={"toss": True}),
    "and no seat 2": lambda rules: after(rules, "ambush", seat=2),
    r"actions\[1\], 'S@c3', is illegal: c3 holds": lambda r: after(r, "ambush", "S@c3", "S@c3"),
    "is not an Ambush action": lambda rules: after(rules, "ambush", "e4"),
    "the game is over": lambda rules: after(rules, "ambush", "forfeit", "S@c3"),
    "there is no state 0": lambda rules: rules.expand(pb.ExpandRequest(states=[0])),
    "takes an observation of type .*Ambush": lambda rules: imagine(
        rules, "ambush", 0, MartianStrategoObservation()
    ),
    "bytes are not": lambda rules: imagine(
        rules, "ambush", 0, Any(type_url="x/pyramidarena.v1.AmbushObservation", value=b"\xff")
    ),
    "no position of ambush": ambush_with(players=[]),
    "looks like this to seat 0": ambush_with(stacks=[{"square": "z9", "pyramids": [1]}]),
    "observation unchanged": ambush_with(stacks=[{"square": "a1", "pyramids": [1], "strength": 9}]),
    "may ask for at most 10,000": lambda rules: imagine(rules, "ambush", 0, FITTING, count=10_001),
    "divide this one": lambda rules: rules.expand(
        pb.ExpandRequest(states=[after(rules, "ambush").state] * 209)
    ),
    "say how many playouts": playouts(),
    "from 0 to 60, not nan": playouts(seconds=float("nan")),
    "and no seat 5": playouts(count=1, value_seat=5),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_mistake_is_refused_with_its_cause(rules, words):
    with pytest.raises(Refusal, match=words):
        REFUSALS[words](rules)


def damage(message, random):
    """Change or drop one field, at any depth."""
    field, value = random.choice(message.ListFields())
    inner = random.choice(value) if field.is_repeated else value
    if field.message_type and inner.ListFields() and random.random() < 0.8:
        damage(inner, random)
    elif field.is_repeated and random.random() < 0.5:
        value.append(inner)
    elif field.is_repeated or field.message_type or isinstance(value, bool):
        message.ClearField(field.name)
    else:
        choices = ["", "a1", "z9"] if isinstance(value, str) else [0, 1, 2, 7, 20_000]
        setattr(message, field.name, random.choice(choices))


@pytest.mark.parametrize("game_id", game_ids())
def test_a_damaged_observation_is_played_or_refused(rules, game_id):
    record, random, refused = recorded(game_id), Random(1), 0
    view = game_box(game_id).view(game_of(record))
    for decision in random.choices(list(replay(record))[1:], k=40):
        observation = view.observe(decision.before, 0)
        damage(observation, random)
        try:
            (guess,) = imagine(rules, game_id, 0, observation, record.options)
            children(rules, guess, detail={"value": True, "observation": True})
            rules.playouts(pb.PlayoutsRequest(states=[guess.state], count=1, depth=30, seed=1))
        except Refusal as refusal:
            assert refusal.code.name == "INVALID_ARGUMENT"
            refused += 1
    assert 0 < refused < 40
