"""The pages of a tournament's results, the same whether served or written to files."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from arena.contests.live import Live
from arena.leaderboard import Row
from arena.store import Store, StoredMatch
from arena.tools.show import clocks
from arena.web import queries
from arena.web.frames import ReplayFrames
from arena.web.queries import Filter, Page
from arena.web.scale import Scale
from arena.web.site import Site, bot_path, match_path, milliseconds
from arena.web.standings import Standings
from referee.clock import SECOND, parse_time_control
from referee.record import InvalidRecord, Record
from referee.replay import drawn_actions, game_of

_MOST_IN_CROSSTABLE = 64
_LATEST = 10


class GameRecord(NamedTuple):
    """How one bot did in one game."""

    row: Row
    seats: list[Counter[str]]
    decisions: int
    total_ms: float


def leaderboard(
    site: Site, path: str, standings: Standings, game: str, live: Live | None = None
) -> str:
    block = standings.blocks[game]
    return site.render(
        "leaderboard.html",
        path,
        standings=standings,
        block=block,
        scale=Scale(block.rows),
        crossed=block.rows[:_MOST_IN_CROSSTABLE],
        live=live,
    )


def bot(site: Site, store: Store, standings: Standings, name: str) -> str:
    rows = {r.game: r for block in standings.blocks.values() for r in block.rows if r.bot == name}
    times = store.time_used(name)
    games = [
        GameRecord(rows[game], _seats(standings, name, game), *times.get(game, (0, 0)))
        for game in standings.games
        if game in rows
    ]
    forfeited = queries.page(store, Filter(bot=name, forfeits=True), size=_LATEST).matches
    forfeits = [
        (match, forfeit)
        for match in forfeited
        for forfeit in store.record(match).forfeits
        if match.bots[forfeit.seat] == name
    ]
    return site.render(
        "bot.html",
        bot_path(name),
        standings=standings,
        entrant=standings.entrants[name],
        overall=rows.get(standings.front.game),
        games=games,
        scale=Scale(record.row for record in games),
        reasons=standings.forfeits.get(name, Counter()).most_common(),
        forfeits=forfeits,
        latest=queries.page(store, Filter(bot=name), size=_LATEST).matches,
    )


def match_list(site: Site, standings: Standings, wanted: Filter, page: Page, **more: object) -> str:
    context = {"standings": standings, "wanted": wanted, "page": page, "size": queries.PAGE}
    return site.render("matches.html", "matches.html", **context, **more)


def replay(site: Site, match: StoredMatch, record: Record) -> str:
    path = match_path(match)
    try:
        frames = ReplayFrames(game_of(record), match.bots, record.actions)
        show = frames.all_views() | {"times": _times(record), "clocks": _clocks(record)}
    except InvalidRecord as error:
        why = f"Match {match.id} can't be replayed: {error}."
        return site.render("message.html", path, title="No replay", message=why)
    legend = frames.drawing(()).legend
    return site.render("replay.html", path, match=match, record=record, show=show, legend=legend)


def _seats(standings: Standings, name: str, game: str) -> list[Counter[str]]:
    seats = range(standings.seats.get(game, 0))
    return [standings.records.get((name, game, seat), Counter()) for seat in seats]


def _times(record: Record) -> list[str]:
    """What each action was charged."""
    drawn = drawn_actions(record)
    return ["drawn" if n in drawn else milliseconds(t) for n, t in enumerate(record.times_ms)]


def _clocks(record: Record) -> list[Sequence[float]]:
    """At the start and after each action, every seat's seconds. Empty with no clocks."""
    control = parse_time_control(record.time)
    if control is None:
        return []
    left = [control.start / SECOND] * len(record.ranks)
    readings: list[Sequence[float]] = [tuple(left)]
    for (seat, _), seconds in zip(record.actions, clocks(record), strict=True):
        if seconds is not None:
            left[seat] = round(seconds, 3)
        readings.append(tuple(left))
    return readings
