"""Seats bots at a game in this process, with the kit's own `Turn`."""

from random import Random

from arenabot import MatchInfo, Turn
from arenabot.turn import History, Seat
from pyramidarena.v1 import referee_pb2 as pb
from referee.registry import game_box, load_game


class Match(MatchInfo):
    """Lets a test's own game stand in for a registered one."""

    _view = None


def view_of(game_id, options):
    return game_box(game_id).view(load_game(game_id, dict(options)))


class Chair:
    def __init__(self, kind, view, seat, seed=0, control=None):
        game = view.game
        match = Match(game.id, seat, game.seats, game.options, Random(seed))
        object.__setattr__(match, "_view", view)
        bot = kind()
        bot.prepare(match)
        self._seat = Seat(bot, match, control or pb.TimeControl(), History())
        self._view = view

    def turn(self, state, now=0.0, left=None, last_charge=0.0):
        view, seat = self._view, self._seat.match.seat
        legal = view.game.legal_actions(state, seat)
        sample = (view.game.random_action(state, seat, Random(n)) for n in range(16))
        prompt = pb.Prompt(
            legal_actions=legal or sample,
            legal_actions_complete=legal is not None,
            seconds_left=[] if left is None else [left] * view.game.seats,
            last_charge_seconds=last_charge,
        )
        prompt.observation.Pack(view.observe(state, seat))
        return Turn(self._seat, prompt, now, 1)

    def act(self, state, **clock):
        return self._seat.bot.act(self.turn(state, **clock))


def play(view, kinds, seed=0):
    """The ranks and the actions of one match without clocks. An illegal action raises."""
    game = view.game
    chairs = [Chair(kind, view, seat, seed * 10 + seat) for seat, kind in enumerate(kinds)]
    state, history = game.start(), []
    while seats := game.to_act(state):
        actions = [chairs[seat].act(state) for seat in seats]
        state = game.play(state, *actions)
        history += actions
    return game.ranks(state), history
