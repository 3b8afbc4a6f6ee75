"""The routes for watching. Each is a plain function, which Starlette runs on a thread."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from arena.contests.live import read_live
from arena.leaderboard import to_csv
from arena.store import Store
from arena.store.folder import LEADERBOARD
from arena.web import live, pages, queries, rules
from arena.web.parameters import number_in, one_at
from arena.web.queries import Filter
from arena.web.site import Site, bot_path, match_path, rules_path, standings_path
from arena.web.standings import NoTournament, Results
from referee.registry import game_ids

_SITE = Site()


def routes() -> list[Route]:
    return [
        Route("/", front),
        Route("/index.html", front),
        Route("/standings/{game}.html", standings),
        Route(f"/{LEADERBOARD}", csv),
        Route("/bots/{bot}.html", bot),
        Route("/matches.html", match_list),
        Route("/matches/{match}.html", replay),
        Route("/pulse.json", pulse),
        Route("/live.html", live_matches),
        Route("/live/{match}.html", live_match),
        Route("/live/{match}.json", live_frames),
        Route("/games.html", games),
        Route("/rules/{game}.html", game_rules),
    ]


def front(request: Request) -> Response:
    results = _results(request)
    with results.store() as store:
        now, running = results.standings(store), read_live(results.folder)
    return HTMLResponse(pages.leaderboard(_SITE, "index.html", now, now.front.game, running))


def standings(request: Request) -> Response:
    results = _results(request)
    with results.store() as store:
        now, running = results.standings(store), read_live(results.folder)
    game = one_at(request, now.games, standings_path, "game")
    return HTMLResponse(pages.leaderboard(_SITE, standings_path(game), now, game, running))


def csv(request: Request) -> Response:
    results = _results(request)
    with results.store() as store:
        text = to_csv(results.standings(store).leaderboard)
    attachment = {"Content-Disposition": f'attachment; filename="{LEADERBOARD}"'}
    return Response(text, media_type="text/csv", headers=attachment)


def bot(request: Request) -> Response:
    results = _results(request)
    with results.store() as store:
        now = results.standings(store)
        name = one_at(request, now.entrants, bot_path, "bot")
        return HTMLResponse(pages.bot(_SITE, store, now, name))


def match_list(request: Request) -> Response:
    results, asked = _results(request), request.query_params
    first, second = asked.get("bot", ""), asked.get("opponent", "")
    bots = (first, second) if first and first != second else (second, "")
    wanted = Filter(asked.get("game", ""), *bots, forfeits=bool(asked.get("forfeits")))
    before, after = number_in(request, "before"), number_in(request, "after")
    with results.store() as store:
        now = results.standings(store)
        if wanted.game not in ("", *now.games) or not {*bots} <= {"", *now.entrants}:
            raise HTTPException(404, "This tournament has no such game or bot.")
        page = queries.page(store, wanted, before=before, after=after)
    return HTMLResponse(pages.match_list(_SITE, now, wanted, page))


def replay(request: Request) -> Response:
    named = re.fullmatch("([0-9a-f]+)(?:-([0-9]{1,18}))?", request.path_params["match"])
    with _results(request).store() as store:
        match = named and queries.playing(store, named[1], int(named[2]) if named[2] else None)
        if match is None:
            raise HTTPException(404, "No finished match has this id.")
        record = store.record(match)
    return HTMLResponse(pages.replay(_SITE, match, record))


def pulse(request: Request) -> Response:
    """Changes when a page that shows results should be fetched again."""
    results = _results(request)
    try:
        with results.store() as store:
            made_at = results.standings(store).made_at
    except NoTournament:
        made_at = 0
    now = read_live(results.folder)
    if now is None:
        return JSONResponse({"results": [made_at]})
    moves = [len(running.actions) for running in now.running]
    return JSONResponse({"results": [made_at, now.played, now.awaited], "moves": moves})


def live_matches(request: Request) -> Response:
    results = _results(request)
    now = read_live(results.folder)
    with results.store() as store:
        previews = live.previews(store, now)
        latest = queries.page(store, Filter(), size=8).matches
    context = {"live": now, "previews": previews, "latest": latest}
    return HTMLResponse(_SITE.render("live.html", "live.html", **context))


def live_match(request: Request) -> Response:
    results, match = _results(request), request.path_params["match"]
    running = live.find(read_live(results.folder), match)
    with results.store() as store:
        if running is None:
            return RedirectResponse(_replay_of(store, match) or "../live.html", 303)
        context = {"match": live.preview(store, running), "show": live.frames(store, running, None)}
    return HTMLResponse(_SITE.render("live_match.html", f"live/{match}.html", **context))


def live_frames(request: Request) -> Response:
    results, match = _results(request), request.path_params["match"]
    running = live.find(read_live(results.folder), match)
    with results.store() as store:
        if running is None:
            return JSONResponse({"replay": _replay_of(store, match)})
        return JSONResponse(live.frames(store, running, number_in(request, "since")))


def games(request: Request) -> Response:
    return HTMLResponse(rules.games_page(_SITE, game_ids()))


def game_rules(request: Request) -> Response:
    return HTMLResponse(rules.rules_page(_SITE, one_at(request, game_ids(), rules_path, "game")))


def _results(request: Request) -> Results:
    results: Results = request.app.state.results
    return results


def _replay_of(store: Store, match: str) -> str | None:
    found = queries.playing(store, match)
    return f"../{match_path(found)}" if found and found.set_aside is None else None
