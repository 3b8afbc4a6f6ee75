"""What OpenSpiel says of a game decides whether it can be played. No game is known by name."""

from typing import Any

from pyspiel import GameType


class Unplayable(ValueError):
    """The message says why."""


def has_secrets(game: Any) -> bool:
    return bool(game.get_type().information == GameType.Information.IMPERFECT_INFORMATION)


def refusal(game: Any) -> str:
    """Why the arena can't play it, or nothing."""
    kind = game.get_type()
    if game.num_players() < 2 or kind.dynamics == GameType.Dynamics.MEAN_FIELD:
        return "it has one player, so there is nobody to rank it against"
    if kind.utility == GameType.Utility.IDENTICAL:
        return "its players cooperate for one score, which ranks can't express"
    if kind.chance_mode == GameType.ChanceMode.SAMPLED_STOCHASTIC:
        return "it draws its own chance, so its records would not replay"
    if kind.information == GameType.Information.PERFECT_INFORMATION:
        return ""
    # With secrets, the best play depends on how much is won, and not only on who wins.
    is_won_or_lost = (game.num_players(), game.min_utility(), game.max_utility()) == (2, -1, 1)
    if kind.utility != GameType.Utility.ZERO_SUM or not is_won_or_lost:
        return "it is played for stakes or payoffs, whose size ranks can't express"
    if not kind.provides_information_state_string:
        return "OpenSpiel doesn't say what each seat knows, so its view can't be kept apart"
    return ""
