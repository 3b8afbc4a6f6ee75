"""An entrant's own pages. Whoever is not signed in is sent to do so."""

import time
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from arena.check.contest import WARNING
from arena.ladder.rules import BENCHED, FORFEITS_TO_BENCH
from arena.ladder.store.ratings import RatingTable
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.access import (
    own,
    own_log,
    own_match,
    own_upload,
    render,
    requests_of,
    results_of,
)
from arena.ladder.web.challenges import SHOWN, challenges_of
from arena.ladder.web.plot import Plot
from arena.results.store import Store, StoredMatch
from arena.web import queries
from arena.web.analysis import analysis_for
from arena.web.parameters import number_in
from arena.web.replay import replay, replay_status
from arena.web.site import site_of
from arena.web.standings import Standings
from referee.record import Forfeit

_UPLOADS = 10
_POINTS = 1000


def routes() -> list[Route]:
    return [
        Route("/sign-in.html", sign_in),
        Route("/me.html", home),
        Route("/me/{match}.html", own_replay),
        Route("/me/uploads/{upload}.html", upload_report),
        Route("/me/matches/{match}.html", log),
    ]


def sign_in(request: Request) -> Response:
    return render(request, "sign_in")


@own
def home(request: Request, store: Store, name: str) -> Response:
    requests, now = requests_of(request), time.time()
    standings = results_of(request).standings(store)
    table, ratings, front = UploadTable(store), RatingTable(store), standings.front
    pages = {key: number_in(request, key) for key in ("uploads", "before")}
    uploads = table.of(name, _UPLOADS + 1, pages["uploads"])
    latest = next(iter(table.of(name, 1)), None)
    report = table.report(latest) if latest else ""
    numbers, points = table.numbers(name), ratings.history(name, _POINTS)
    entrant = store.entrant(name)
    # The standings may be a moment behind, and the last version's rank is not this one's.
    is_rated = name in standings.entrants and standings.entrants[name].version == entrant.version
    rows = {r.game: r for block in standings.blocks.values() for r in block.rows if r.bot == name}
    return render(
        request,
        "home",
        entrant=entrant,
        standings=standings,
        rows=rows if is_rated else {},
        rules=requests.settings,
        closed=requests.why_closed(store, now, name),
        latest=latest,
        report=report,
        warnings=[
            line.removeprefix(WARNING) for line in report.splitlines() if line.startswith(WARNING)
        ],
        playing=table.latest_accepted(name),
        source=urlencode({"as": name} | {key: at for key, at in pages.items() if at is not None}),
        uploads=uploads[:_UPLOADS],
        has_older_uploads=len(uploads) > _UPLOADS,
        numbers=numbers,
        can_go_back=requests.can_go_back,
        benched=_benched(store, standings, name) if is_rated else {},
        forfeits_to_bench=FORFEITS_TO_BENCH,
        ratings={up.version: ratings.rating(name, up.version, front.game) for up in uploads},
        plot=Plot(points, numbers, now) if points else None,
        rivals=[row.bot for row in front.rows if row.bot != name],
        challenges=challenges_of(store, name, SHOWN),
        page=queries.page(store, queries.Filter(bot=name), before=pages["before"]),
    )


def _benched(
    store: Store, standings: Standings, name: str
) -> dict[str, tuple[StoredMatch, Forfeit]]:
    """By game that the entrant is benched for, its last forfeit."""
    games = [game for game in standings.games if standings.blocks[game].marks.get(name) == BENCHED]
    return {game: last for game in games for last in store.forfeits_by(name, 1, game)}


@own
def upload_report(request: Request, store: Store, name: str) -> Response:
    upload = own_upload(request, store, name)
    return render(
        request, "report", name=name, upload=upload, report=UploadTable(store).report(upload)
    )


@own
def log(request: Request, store: Store, name: str) -> Response:
    match = own_match(request, store, name)
    record = store.record(match)
    forfeits = [forfeit for forfeit in record.forfeits if match.bots[forfeit.seat] == name]
    text = own_log(store, match, name)
    return render(
        request, "log", name=name, match=match, forfeits=forfeits, notes=record.notes, text=text
    )


@own
def own_replay(request: Request, store: Store, name: str) -> Response:
    """Unlike the public one, it has the entrant's notes and error texts."""
    match, site = own_match(request, store, name), site_of(request)
    if "status" in request.query_params:
        return HTMLResponse(replay_status(site, match, ()))
    analysis = analysis_for(request, store, match)
    return HTMLResponse(replay(site, match, store.record(match), analysis=analysis))
