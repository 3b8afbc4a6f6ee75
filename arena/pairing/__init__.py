"""Who meets whom. A pairing only lists fixtures; it neither plays nor stores them."""

from arena.pairing.adaptive import Adaptive
from arena.pairing.base import History, Pairing, Plan, Survey
from arena.pairing.gauntlet import Gauntlet
from arena.pairing.knockout import Knockout
from arena.pairing.round_robin import RoundRobin
from arena.pairing.swiss import Swiss

__all__ = ["PAIRINGS", "History", "Pairing", "Plan", "Survey"]

PAIRINGS: dict[str, Pairing] = {
    pairing.name: pairing for pairing in (RoundRobin(), Gauntlet(), Swiss(), Knockout(), Adaptive())
}
