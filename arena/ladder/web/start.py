"""For somebody who has only a link: the start page, the contest's terms, starters, and joining."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from arena.bots.starters.starter import FILES_TO_EDIT
from arena.config.limits import limits_as_keys
from arena.ladder import at_home
from arena.ladder.joining import Joining
from arena.ladder.rules import PROVISIONAL_MATCHES
from arena.ladder.starters import LANGUAGES, Starters, example
from arena.ladder.web.access import caller, key_in, render, requests_of, results_of
from arena.model.text import duration_in_words
from arena.web import rules
from arena.web.parameters import fields_in
from referee.clock import SECOND, format_time_control
from referee.registry import game_files

# The page has its own first heading, and its policy lets no picture in from elsewhere.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def routes() -> list[Route]:
    return [
        Route("/start.html", start),
        Route("/api/contest", contest),
        Route("/api/starters/{language}.zip", starter),
        Route("/me/games/{game}.py", game_file),
        Route("/api/entrants", join, methods=["POST"]),
    ]


def start(request: Request) -> Response:
    settings, name = requests_of(request).settings, None
    with suppress(HTTPException):
        name = caller(request)
    terms = _terms(request)
    return render(
        request,
        "start",
        settings=settings,
        terms=terms,
        name=name,
        about=_about(settings.about),
        cards=rules.cards(settings.games),
        languages=LANGUAGES,
        files_to_edit=FILES_TO_EDIT,
        example=example(),
        files=at_home.files_of(settings),
        check_command=at_home.check_command(settings),
        match_command=at_home.match_command(settings),
        clock=settings.time and (settings.time.start / SECOND, settings.time.increment / SECOND),
        address=settings.url or str(request.base_url),
        in_words=lambda time: duration_in_words(time / SECOND),
        provisional_matches=PROVISIONAL_MATCHES,
    )


def _about(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    headings = [token for token in tokens if token.type.startswith("heading_")]
    top = min((int(token.tag[1]) for token in headings), default=2)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) - top + 2)}"
    return rules.prose(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def contest(request: Request) -> Response:
    return JSONResponse(_terms(request))


def _terms(request: Request) -> dict[str, Any]:
    settings = requests_of(request).settings
    with results_of(request).store() as store:
        is_frozen = store.is_frozen
    own = ("upload_mb", "uploads_per_hour", "challenges_per_hour")
    return {
        "name": settings.name,
        "games": settings.games,
        "options": {game: settings.options.get(game, {}) for game in settings.games},
        "time": format_time_control(settings.time),
        "clock": settings.clock,
        "limits": limits_as_keys(settings.limits) | {key: getattr(settings, key) for key in own},
        "closes": settings.closes and settings.closes.isoformat(),
        "state": "frozen" if is_frozen else "closed" if settings.is_closed(time.time()) else "open",
    }


async def starter(request: Request) -> Response:
    starters: Starters = request.app.state.starters
    language, most_mb = request.path_params["language"], requests_of(request).settings.upload_mb
    if language not in LANGUAGES:
        raise HTTPException(404, f"There are starters for {', '.join(LANGUAGES)}.")
    title = LANGUAGES[language].title
    if not LANGUAGES[language].is_installed:
        raise HTTPException(404, f"This ladder has no tools for {title}. Ask the organiser.")
    zipped = await asyncio.wrap_future(starters.zipped(language))
    if zipped.stat().st_size > most_mb * 2**20:
        raise HTTPException(404, f"A bot in {title} is over this ladder's limit of {most_mb} MB.")
    return FileResponse(zipped, filename=f"{language}-starter.zip")


def game_file(request: Request) -> Response:
    """For entrants alone, whose bots can read it anyway."""
    caller(request)
    game, files = request.path_params["game"], at_home.files_of(requests_of(request).settings)
    if game not in files:
        raise HTTPException(404, "This ladder has no game in one file with this id.")
    saved = {"Content-Disposition": f'attachment; filename="{files[game]}"'}
    return Response(game_files()[game].source, headers=saved, media_type="text/x-python")


async def join(request: Request) -> Response:
    joining: Joining = request.app.state.joining

    def require_link() -> None:
        with results_of(request).store() as store:
            joining.require_link(store, key_in(request))

    await run_in_threadpool(require_link)
    (typed,) = await fields_in(request, name=str)
    address = request.client.host if request.client else ""
    name, key = await run_in_threadpool(joining.join, key_in(request), typed, address)
    return JSONResponse({"name": name, "key": key}, 201)
