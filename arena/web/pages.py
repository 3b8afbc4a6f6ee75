"""The pages of a tournament's results, the same whether served or written to files."""

from collections import Counter
from typing import NamedTuple

from arena.results.leaderboard import Row
from arena.results.store import Store
from arena.web import queries
from arena.web.queries import Filter, Page
from arena.web.scale import Scale
from arena.web.site import Site, bot_path
from arena.web.standings import Standings

_MOST_IN_CROSSTABLE = 64
_LATEST = 10


class GameRecord(NamedTuple):
    """How one bot did in one game."""

    row: Row
    seats: list[Counter[str]]
    decisions: int
    total_ms: float


def leaderboard(site: Site, path: str, standings: Standings, game: str) -> str:
    if standings.duel:
        return site.render("duel.html", path, standings=standings)
    block = standings.blocks[game]
    return site.render(
        "leaderboard.html",
        path,
        standings=standings,
        block=block,
        scale=Scale(block.rows),
        crossed=block.rows[:_MOST_IN_CROSSTABLE],
    )


def bot(site: Site, store: Store, standings: Standings, name: str) -> str:
    rows = {r.game: r for block in standings.blocks.values() for r in block.rows if r.bot == name}
    # Where earlier versions' matches are not set aside, they would be added to this one's.
    version = standings.entrants[name].version if store.kind.is_endless else None
    times = store.time_used(name, version)
    games = [
        GameRecord(rows[game], _seats(standings, name, game), *times.get(game, (0, 0)))
        for game in standings.games
        if game in rows
    ]
    reasons = standings.forfeits.get(name, Counter())
    return site.render(
        "bot.html",
        bot_path(name),
        standings=standings,
        entrant=standings.entrants[name],
        overall=rows.get(standings.front.game),
        games=games,
        scale=Scale(record.row for record in games),
        reasons=reasons.most_common(),
        uncounted=max(0, store.forfeit_count(name, version) - reasons.total()),
        forfeits=store.forfeits_by(name, _LATEST, version=version),
        latest=list(store.matches(bot=name, version=version, order="latest", limit=_LATEST)),
        is_one_version=version is not None,
    )


def match_list(site: Site, standings: Standings, wanted: Filter, page: Page, **more: object) -> str:
    context = {"standings": standings, "wanted": wanted, "page": page, "size": queries.PAGE}
    return site.render("matches.html", "matches.html", **context, **more)


def _seats(standings: Standings, name: str, game: str) -> list[Counter[str]]:
    seats = range(standings.seats.get(game, 0))
    return [standings.records.get((name, game, seat), Counter()) for seat in seats]
