"""The routes for watching. Each is a plain function, which Starlette runs on a thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from arena.results.leaderboard import to_csv
from arena.results.store import Store
from arena.results.store.folder import LEADERBOARD
from arena.web import live, pages, queries, rules
from arena.web.analysis import analysis_for
from arena.web.parameters import number_in, one_at
from arena.web.queries import Filter
from arena.web.replay import replay, replay_status
from arena.web.site import (
    Site,
    bot_path,
    fragment,
    match_path,
    rules_path,
    served_site,
    site_of,
    standings_path,
)
from arena.web.standings import NoTournament, Results


def routes() -> list[Route]:
    return [
        Route("/", standings),
        Route("/index.html", standings),
        Route("/standings/{game}.html", standings),
        Route(f"/{LEADERBOARD}", csv),
        Route("/bots/{bot}.html", bot),
        Route("/matches.html", match_list),
        Route("/matches/{match}.html", match_replay),
        Route("/pulse.json", pulse),
        Route("/live.html", live_matches),
        Route("/live/{match}.html", live_match),
        Route("/live/{match}.json", live_frames),
        Route("/games.html", games),
        Route("/rules/{game}.html", game_rules),
    ]


def standings(request: Request) -> Response:
    with _opened(request) as (site, store):
        now = _results(request).standings(store)
    if "game" not in request.path_params:
        return HTMLResponse(pages.leaderboard(site, "index.html", now, now.front.game))
    game = one_at(request, now.games, standings_path, "game")
    return HTMLResponse(pages.leaderboard(site, standings_path(game), now, game))


def csv(request: Request) -> Response:
    results = _results(request)
    with results.store() as store:
        text = to_csv(results.standings(store).leaderboard)
    attachment = {"Content-Disposition": f'attachment; filename="{LEADERBOARD}"'}
    return Response(text, media_type="text/csv", headers=attachment)


def bot(request: Request) -> Response:
    with _opened(request) as (site, store):
        now = _results(request).standings(store)
        name = one_at(request, now.entrants, bot_path, "bot")
        return HTMLResponse(pages.bot(site, store, now, name))


def match_list(request: Request) -> Response:
    asked = request.query_params
    bot, opponent = asked.get("bot", ""), asked.get("opponent", "")
    bots = (bot, "" if opponent == bot else opponent)
    wanted = Filter(asked.get("game", ""), *bots, forfeits=bool(asked.get("forfeits")))
    before, after = number_in(request, "before"), number_in(request, "after")
    with _opened(request) as (site, store):
        now = _results(request).standings(store)
        if wanted.game not in ("", *now.games) or not {*bots} <= {"", *now.entrants}:
            raise HTTPException(404, "This tournament has no such game or bot.")
        page = queries.page(store, wanted, before=before, after=after)
    return HTMLResponse(pages.match_list(site, now, wanted, page))


def match_replay(request: Request) -> Response:
    with _opened(request) as (site, store):
        if (match := queries.playing(store, request.path_params["match"])) is None:
            raise HTTPException(404, "No finished match has this id.")
        playings = store.playings(match.id)
        if "status" in request.query_params:
            return HTMLResponse(replay_status(site, match, playings))
        record, analysis = store.record(match), analysis_for(request, store, match)
    return HTMLResponse(replay(site, match, record, playings, analysis))


def pulse(request: Request) -> Response:
    """The run's state; and values that change when a page should be fetched again."""
    try:
        with _opened(request) as (site, store):
            made_at = _results(request).standings(store).made_at
            running = live.running(site, store)
    except NoTournament:
        return JSONResponse({"results": [0], "run": "", "contest": ""})
    moves = [(len(match.actions), *live.clocks(match)) for match in running]
    run = fragment("run_state", site.status)
    return JSONResponse(
        {"results": [made_at], "run": run, "moves": moves, "contest": site.identity}
    )


def live_matches(request: Request) -> Response:
    with _opened(request) as (site, store):
        previews = live.previews(store, live.running(site, store))
        latest = queries.page(store, Filter(), size=8).matches
    return HTMLResponse(site.render("live.html", "live.html", previews=previews, latest=latest))


def live_match(request: Request) -> Response:
    match = request.path_params["match"]
    with _opened(request) as (site, store):
        if (running := live.find(site, store, match)) is None:
            return RedirectResponse(_replay_of(store, match) or "../live.html", 303)
        context = {"match": live.preview(store, running), "show": live.frames(store, running, None)}
    return HTMLResponse(site.render("live_match.html", f"live/{match}.html", **context))


def live_frames(request: Request) -> Response:
    match = request.path_params["match"]
    with _opened(request) as (site, store):
        if running := live.find(site, store, match):
            return JSONResponse(live.frames(store, running, number_in(request, "since")))
        if stored := _replay_of(store, match):
            return JSONResponse({"replay": stored})
        entered = {entrant.name for entrant in store.entrants() if not entrant.withdrawn}
    # Nothing is kept of a match that was called off, so its page says who was playing.
    if not entered.issuperset(request.query_params.getlist("bot")):
        return JSONResponse({"replay": None, "state": "withdrawn"})
    return JSONResponse({"replay": None, "state": "waiting" if site.is_running else "stopped"})


def games(request: Request) -> Response:
    return HTMLResponse(rules.games_page(site_of(request), _results(request).games()))


def game_rules(request: Request) -> Response:
    game = one_at(request, _results(request).games(), rules_path, "game")
    return HTMLResponse(rules.rules_page(site_of(request), game))


@contextmanager
def _opened(request: Request) -> Iterator[tuple[Site, Store]]:
    with _results(request).store() as store:
        yield served_site(request, store), store


def _results(request: Request) -> Results:
    results: Results = request.app.state.results
    return results


def _replay_of(store: Store, match: str) -> str | None:
    found = queries.playing(store, match)
    return f"../{match_path(found)}" if found and found.set_aside is None else None
