"""The calls of rules.proto, from request to response. No network."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import Any

from google.protobuf.message import DecodeError
from grpc import StatusCode

from arenabot import clock
from arenabot.rules.errors import Refusal, refusing_impossible_states
from arenabot.rules.nodes import KEPT, Node, Nodes, Origin
from arenabot.rules.playouts import Playouts
from arenabot.rules.positions import Describer, checked_seat, type_url
from arenabot.views import Options, load_view, read_options
from pyramidarena.v1 import referee_pb2
from pyramidarena.v1 import rules_pb2 as pb
from referee.box import CannotImagine, View
from referee.game import CHANCE, FORFEIT, IllegalAction, check_action, listed_actions
from referee.options import OptionError
from referee.registry import UnknownGame
from referee.wire import read_history, sized_key

MOST_POSITIONS = 10_000
MOST_SECONDS = 60
_SAMPLE = 16
_CHILDREN = pb.Expansion.CHILDREN_FIELD_NUMBER
_EXPANSIONS = pb.ExpandResponse.EXPANSIONS_FIELD_NUMBER


class Rules:
    """One bot's service. It is not safe to call from two threads at once."""

    def __init__(self, kept: int = KEPT) -> None:
        self._nodes = Nodes(kept)
        self._unseeded = Random()

    def start(self, request: pb.StartRequest) -> pb.StartResponse:
        game, view = _load(request.game, request.options)
        state = view.game.start()
        node = Node(game, state, view.game.to_act(state))
        (number,) = self._nodes.add([Origin(node)])
        return pb.StartResponse(position=Describer(view, request.detail).position(number, node))

    @refusing_impossible_states
    def imagine(self, request: pb.ImagineRequest) -> pb.ImagineResponse:
        game, view = _load(request.match.game, request.match.options)
        seat = checked_seat(view.game, request.match.seat)
        observation = _observation(view, request)
        history, random = read_history(request.history), self._random(request.seed)
        try:
            states = [view.imagine(observation, seat, history, random) for _ in _draws(request)]
            fits = view.observe(states[0], seat) == observation
        except CannotImagine:
            raise
        except (LookupError, ValueError, TypeError, AssertionError):
            fits = False
        if not fits:
            raise Refusal(
                f"no position of {view.game.id} with these options looks like this to seat {seat}; "
                "send the MatchStart, the whole history, and the Prompt's observation unchanged"
            )
        return pb.ImagineResponse(positions=self._guesses(game, states, seat, request.detail))

    @refusing_impossible_states
    def redraw(self, request: pb.RedrawRequest) -> pb.RedrawResponse:
        node = self._nodes.get(request.state)
        view = load_view(*node.game)
        seat = checked_seat(view.game, request.seat)
        history, random = read_history(request.history), self._random(request.seed)
        states = [view.redraw(node.state, seat, random, history) for _ in _draws(request)]
        positions = self._guesses(node.game, states, seat, request.detail, request.state)
        return pb.RedrawResponse(positions=positions)

    @refusing_impossible_states
    def advance(self, request: pb.AdvanceRequest) -> pb.AdvanceResponse:
        _check_amount(len(request.lines))
        ends = [
            (line, _after(self._nodes.get(line.state), line.actions, f"lines[{place}]"))
            for place, line in enumerate(request.lines)
        ]
        numbers = iter(self._nodes.add([Origin(n, line.state) for line, n in ends if line.actions]))
        response = pb.AdvanceResponse()
        for line, node in ends:
            number, last = (next(numbers), line.actions[-1]) if line.actions else (line.state, "")
            describer = Describer(load_view(*node.game), request.detail)
            response.positions.append(describer.position(number, node, last))
        return response

    def expand(self, request: pb.ExpandRequest) -> pb.ExpandResponse:
        return pb.ExpandResponse.FromString(self.expand_encoded(request))

    @refusing_impossible_states
    def expand_encoded(self, request: pb.ExpandRequest) -> bytes:
        _check_amount(max(len(request.states), request.sample))
        random, amount, origins = self._random(request.seed), 0, []
        for number in request.states[:]:
            node = self._nodes.get(number)
            actions = _actions(load_view(*node.game), node, request.sample or _SAMPLE, random)
            amount += len(actions)
            _check_amount(amount)
            origins.append(Origin(node, number, actions))
        expansions = []
        for first, (node, _, actions) in zip(self._nodes.add(origins), origins, strict=True):
            view = load_view(*node.game)
            rules, describe = view.game, Describer(view, request.detail).encoded
            children = [node.after(rules, action) for action in actions]
            positions = map(describe, count(first), children, actions)
            expansions.append(_repeated(_CHILDREN, positions))
        return _repeated(_EXPANSIONS, expansions)

    @refusing_impossible_states
    def playouts(self, request: pb.PlayoutsRequest) -> pb.PlayoutsResponse:
        if not 0 <= request.seconds <= MOST_SECONDS:
            raise Refusal(f"seconds must be from 0 to {MOST_SECONDS}, not {request.seconds}")
        if not request.count and not request.seconds:
            raise Refusal("say how many playouts, with count or seconds")
        _check_amount(len(request.states))
        deadline = clock.now() + (request.seconds or MOST_SECONDS)
        random = self._random(request.seed)
        each = [Playouts(self._nodes.get(number), request, random) for number in request.states]
        rounds = range(request.count) if request.count else count()
        for playouts in chain.from_iterable(each for _ in rounds) if each else ():
            if clock.now() > deadline:
                break
            playouts.play_one()
        return pb.PlayoutsResponse(outcomes=[playouts.outcome() for playouts in each])

    def _guesses(
        self,
        game: tuple[str, Options],
        states: list[Any],
        seat: int,
        detail: pb.Detail,
        made_from: int = 0,
    ) -> list[pb.Position]:
        view = load_view(*game)
        describer = Describer(view, detail)
        nodes = [
            Node(game, state, tuple(sorted(view.game.to_act(state), key=lambda s: s != seat)))
            for state in dict.fromkeys(states)
        ]
        numbers = self._nodes.add([Origin(node, made_from) for node in nodes])
        positions = {
            node.state: describer.position(number, node)
            for number, node in zip(numbers, nodes, strict=True)
        }
        return [positions[state] for state in states]

    def _random(self, seed: int) -> Random:
        return Random(seed) if seed else self._unseeded


def _load(
    game_id: str, options: Mapping[str, referee_pb2.OptionValue]
) -> tuple[tuple[str, Options], View[Any]]:
    game = (game_id, read_options(options))
    try:
        return game, load_view(*game)
    except (UnknownGame, OptionError) as error:
        raise Refusal(str(error)) from None


def _observation(view: View[Any], request: pb.ImagineRequest) -> Any:
    expected, given = type_url(view), request.observation.type_url
    if given.rpartition("/")[2] != expected.rpartition("/")[2]:
        raise Refusal(f"{view.game.id} takes an observation of type {expected}, not {given!a}")
    try:
        return view.observation_type.FromString(request.observation.value)
    except DecodeError:
        raise Refusal(f"the observation's bytes are not a {expected}") from None


def _draws(request: pb.ImagineRequest | pb.RedrawRequest) -> range:
    _check_amount(request.count)
    return range(request.count or 1)


def _after(node: Node, actions: Sequence[str], line: str) -> Node:
    rules = load_view(*node.game).game
    for index, action in enumerate(actions):
        try:
            if not node.to_act:
                raise IllegalAction("the game is over")
            if action != FORFEIT or node.to_act[0] == CHANCE:
                check_action(rules, node.state, node.to_act[0], action)
        except IllegalAction as error:
            where = f"{line}.actions[{index}], {action[:40]!a}"
            raise Refusal(f"{where}, is illegal: {error}") from None
        node = node.after(rules, action)
    return node


def _actions(view: View[Any], node: Node, sample: int, random: Random) -> Sequence[str]:
    if not node.to_act:
        return ()
    rules, state, seat = view.game, node.state, node.to_act[0]
    listed = listed_actions(rules, state, seat)
    if listed is not None:
        return listed
    return list(dict.fromkeys(rules.random_action(state, seat, random) for _ in range(sample)))


def _repeated(field: int, messages: Iterable[bytes]) -> bytes:
    return b"".join([sized_key(field, len(message)) + message for message in messages])


def _check_amount(positions: int) -> None:
    if positions > MOST_POSITIONS:
        raise Refusal(
            f"one call may ask for at most {MOST_POSITIONS:,} positions; divide this one up",
            StatusCode.RESOURCE_EXHAUSTED,
        )
