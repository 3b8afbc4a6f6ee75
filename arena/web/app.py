"""The web application: its routes, and what it says when one fails."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from arena.model.errors import InputError, WorkError
from arena.web import watch
from arena.web.drawings import BOARD_STYLES
from arena.web.guard import API, Guard
from arena.web.play import routes as play
from arena.web.play.games import MOST_OPEN, HumanGames
from arena.web.play.opponents import Opponent, built_in
from arena.web.site import STATIC, Site, site_of
from arena.web.standings import NoTournament, Results
from referee.errors import BrokenGame
from referee.registry import UnknownGame


def application(
    results: Results,
    names: Iterable[str] = (),
    *,
    opponents: dict[str, Opponent] | None = None,
    most_games: int = MOST_OPEN,
    product: str = "",
    routes: Iterable[BaseRoute] = (),
) -> Starlette:
    """`names` are the host names that it answers to, besides `localhost` and bare addresses."""
    human_games = HumanGames(most_games)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await human_games.close()

    failures = (HTTPException, InputError, WorkError, UnknownGame, BrokenGame)
    app = Starlette(
        routes=[
            *watch.routes(),
            *play.routes(),
            *routes,
            Route("/static/board.css", _board_styles),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(Guard, names=names)],
        exception_handlers={
            NoTournament: _no_tournament,
            ClientDisconnect: lambda request, error: Response(status_code=400),
            **dict.fromkeys(failures, _failure),
        },
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # Behind a proxy with TLS, its redirects lead to http.
    app.state.results, app.state.human_games = results, human_games
    app.state.opponents, app.state.product = opponents or built_in(), product
    return app


def _board_styles(request: Request) -> Response:
    return Response(BOARD_STYLES.read_bytes(), media_type="text/css")


def _no_tournament(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    if request.method == "POST" or not path.endswith(("/", ".html")):
        return _failure(request, HTTPException(404, "There is no tournament here yet."))
    is_in_menu = path.count("/") == 1
    return HTMLResponse(Site().render("welcome.html", path[1:]), 200 if is_in_menu else 404)


def _failure(request: Request, error: Exception) -> Response:
    status, why, headers = 503, str(error), None
    if isinstance(error, HTTPException):
        status, why, headers = error.status_code, error.detail, error.headers
    path = request.scope["path"]
    if why == "Not Found" and path.endswith("/") and (last := path.rstrip("/").rpartition("/")[2]):
        back, query = "../" * (len(path) - len(path.rstrip("/"))), request.url.query
        return RedirectResponse(f"{back}{quote(last)}{query and '?'}{query}", 307)
    if request.method == "POST" or path.endswith(".json") or path.startswith(API):
        return JSONResponse({"error": why}, status, headers)
    title = "Not found" if status == 404 else "That didn't work"
    why = "There is no page at this address." if why == "Not Found" else why
    page = site_of(request).render("message.html", path[1:], title=title, message=why)
    return HTMLResponse(page, status, headers)
