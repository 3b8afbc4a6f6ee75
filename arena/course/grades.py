"""A line for each person in a course, whether or not their bot played."""

import csv
import io
from collections.abc import Iterator

from arena.results.leaderboard import leaderboard_of
from arena.results.leaderboard.board import DECIMALS
from arena.results.leaderboard.files import defused
from arena.results.store import Store

_FIGURES = ("rank", "mu", "sigma", "matches", "wins", "draws", "losses", "forfeits", "points")


def everybody(store: Store) -> list[str]:
    """All who entered, were left out or are on the roster."""
    roster = store.tournament.roster
    # With a roster, a file that is no one person's is listed under a number.
    absent = roster or [one.name for one in store.left_out()]
    return list(dict.fromkeys([*(entrant.name for entrant in store.entrants()), *absent]))


def grades_csv(store: Store) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, ("name", "status", *_FIGURES, "version", "remarks"))
    writer.writeheader()
    writer.writerows(_lines(store))
    return text.getvalue()


def _lines(store: Store) -> Iterator[dict[str, object]]:
    """By overall rank, and then those who have none."""
    rows = {row.bot: row for row in leaderboard_of(store).blocks[-1].rows if row.matches}
    entrants, left_out = {one.name: one for one in store.entrants()}, store.left_out()
    for name in dict.fromkeys([*rows, *everybody(store)]):
        entrant, faults = entrants.get(name), [one for one in left_out if one.name == name]
        if entrant and entrant.withdrawn:
            status = "withdrawn"
        elif name in rows or (entrant and entrant.is_playing):
            status = "played" if name in rows else "not yet played"
        else:
            status = "missing" if any(one.kind == "missing" for one in faults) else "left out"
        line: dict[str, object] = {"name": defused(name), "status": status}
        if row := rows.get(name):
            line |= {key: getattr(row, key) for key in _FIGURES}
            line |= {"mu": f"{row.mu:.{DECIMALS}f}", "sigma": f"{row.sigma:.{DECIMALS}f}"}
        remarks = defused("; ".join(one.cause for one in faults))
        yield line | {"version": entrant.version if entrant else "", "remarks": remarks}
