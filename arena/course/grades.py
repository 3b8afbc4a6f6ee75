"""A line for each person in a course, whether or not their bot played."""

import csv
import io
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf

from arena.contests.status import status_of
from arena.contests.tournament.stage import house_bots
from arena.course.students import students_of
from arena.course.tables import CourseTables, Origin
from arena.model.settings import LeftOut
from arena.results.leaderboard import Block, leaderboard_of
from arena.results.leaderboard.board import DECIMALS
from arena.results.leaderboard.files import defused
from arena.results.store import Store, StoredEntrant

_FIGURES = ("rank", "mu", "sigma", "matches", "wins", "draws", "losses", "forfeits", "points")
_ABOUT = ("version", "remarks", "id", "team", "entrant", "file", "late")

Line = dict[str, object]


def grades(store: Store) -> tuple[list[str], list[Line]]:
    """The columns, and the lines: by overall rank, and then those who have none."""
    overall, tables = leaderboard_of(store).blocks[-1], CourseTables(store)
    ranks, baselines = _ranks_without(overall, house_bots(store)), store.tournament.baselines
    rows = {row.bot: row for row in overall.rows if row.matches}
    entrants, origins, alike = (
        {e.name: e for e in store.entrants()},
        tables.origins(),
        tables.alike(),
    )
    faults = defaultdict(list)
    for one in store.left_out():
        faults[one.name].append(one)
    unfinished = ["not all matches are played yet"] if status_of(store).missing else []
    columns = ["name", "status", *_FIGURES, *_ABOUT]
    columns += [f"score_vs_{name}" for name in dict.fromkeys(baselines.values())]

    lines = []
    for student in sorted(students_of(store), key=lambda one: ranks.get(one.entrant, inf)):
        name, entrant = student.entrant, entrants.get(student.entrant)
        version = entrant.version if entrant else ""
        origin = origins.get((name, version), Origin())
        line: Line = dict.fromkeys(columns) | student._asdict()
        line |= {"status": _status(entrant, name in rows, faults[name]), "version": version}
        line |= {"file": origin.file, "late": origin.late}
        if name in rows:
            line |= {key: getattr(rows[name], key) for key in _FIGURES} | {"rank": ranks.get(name)}
            line |= dict(_against_baselines(overall, name, baselines))
        remarks = [origin.remark, *map(_in_words, faults[name])]
        if name in rows and rows[name].forfeits == rows[name].matches:
            remarks.append("forfeited every match; `arena show --forfeits` says why")
        remarks += [f"plays the same as {other}" for other in alike.get(name, ())]
        remarks += unfinished if entrant and entrant.is_playing else []
        lines.append(line | {"remarks": "; ".join(filter(None, remarks))})
    return columns, lines


def grades_csv(store: Store) -> str:
    columns, lines = grades(store)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_spelt(column, line[column]) for column in columns] for line in lines)
    return text.getvalue()


def _ranks_without(overall: Block, house: set[str]) -> dict[str, int]:
    ranked = {row.bot: row.rank for row in overall.rows if row.rank and row.bot not in house}
    ranks = sorted(ranked.values())
    return {name: 1 + bisect_left(ranks, rank) for name, rank in ranked.items()}


def _spelt(column: str, value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if column in ("mu", "sigma") and value is not None:
        return f"{value:.{DECIMALS}f}"
    return defused(value) if isinstance(value, str) else value


def _status(entrant: StoredEntrant | None, has_matches: bool, faults: list[LeftOut]) -> str:
    if entrant and entrant.withdrawn:
        return "withdrawn"
    if has_matches or (entrant and entrant.is_playing):
        return "played" if has_matches else "not yet played"
    return "missing" if any(one.kind == "missing" for one in faults) else "left out"


def _in_words(fault: LeftOut) -> str:
    return f"{fault.file}: {fault.cause}" if fault.file else fault.cause


def _against_baselines(
    overall: Block, name: str, baselines: Mapping[str, str]
) -> Iterator[tuple[str, float]]:
    met = overall.crosstable.get(name, {})
    for baseline in set(baselines.values()):
        scores = [met[copy] for copy in baselines if baselines[copy] == baseline and copy in met]
        if matches := sum(score.matches for score in scores):
            yield f"score_vs_{baseline}", round(sum(s.points for s in scores) / matches, DECIMALS)
