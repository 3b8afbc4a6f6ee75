"""The routes under `api/`, for scripts with a key and for an entrant's own page."""

import json
import time

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from arena.ladder.store import writer
from arena.ladder.store.keys import SIGN_IN_SECONDS, KeyTable
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.access import (
    caller,
    cookie_name,
    key_in,
    own,
    own_log,
    own_match,
    own_upload,
    requests_of,
    results_of,
)
from arena.ladder.web.challenges import SHOWN, challenges_of
from arena.ladder.web.upload import upload
from arena.results.store import Store
from arena.web.parameters import fields_in

_LATEST = 100
_PLOT_SECONDS = 20


def routes() -> list[Route]:
    return [
        Route("/api/standings", standings),
        Route("/api/submissions", upload, methods=["POST"]),
        Route("/api/submissions", submissions),
        Route("/api/submissions/{upload}", submission),
        Route("/api/submissions/{upload}/again", submit_again, methods=["POST"]),
        Route("/api/matches", matches),
        Route("/api/matches/{match}/log", log),
        Route("/api/challenges", challenge, methods=["POST"]),
        Route("/api/challenges", challenges),
        Route("/api/me", me),
        Route("/api/sign-in", sign_in, methods=["POST"]),
        Route("/api/sign-out", sign_out, methods=["POST"]),
    ]


def standings(request: Request) -> Response:
    results = results_of(request)
    with results.store() as store:
        blocks = results.standings(store).leaderboard.blocks
    return JSONResponse([row._asdict() for block in blocks for row in block.rows])


@own
def submissions(request: Request, store: Store, name: str) -> Response:
    uploads, fields = (
        UploadTable(store).of(name, _LATEST),
        ("id", "number", "file", "state", "version"),
    )
    return JSONResponse([{field: getattr(upload, field) for field in fields} for upload in uploads])


@own
def submission(request: Request, store: Store, name: str) -> Response:
    found = own_upload(request, store, name)
    report = UploadTable(store).report(found)
    return JSONResponse({"id": found.id, "state": found.state, "report": report})


@own
def submit_again(request: Request, store: Store, name: str) -> Response:
    return JSONResponse({"id": requests_of(request).go_back(own_upload(request, store, name))}, 202)


@own
def matches(request: Request, store: Store, name: str) -> Response:
    latest = store.matches(bot=name, set_aside=False, order="latest", limit=_LATEST)
    return JSONResponse(
        [
            {"match": m.id, "game": m.game, "bots": m.bots, "ranks": m.ranks, "rated": m.rated}
            for m in latest
        ]
    )


@own
def log(request: Request, store: Store, name: str) -> Response:
    return PlainTextResponse(own_log(store, own_match(request, store, name), name))


async def challenge(request: Request) -> Response:
    name = await run_in_threadpool(caller, request)
    (rival,) = await fields_in(request, rival=str)
    game = request.query_params.get("game")
    fixture = await run_in_threadpool(requests_of(request).challenge, name, rival, game)
    return JSONResponse({"match": fixture.id}, 202)


@own
def challenges(request: Request, store: Store, name: str) -> Response:
    return JSONResponse(
        [
            {"match": fixture.id, "game": fixture.game, "bots": fixture.bots, "state": state}
            for fixture, state, _ in challenges_of(store, name, _LATEST)
        ]
    )


@own
def me(request: Request, store: Store, name: str) -> Response:
    """`news` changes whenever the entrant's own page should be fetched again."""
    now, table = time.time(), UploadTable(store)
    news = (
        [upload.state for upload in table.waiting() if upload.name == name],
        [upload.number for upload in table.of(name, 1)],
        [(fixture.id, state) for fixture, state, _ in challenges_of(store, name, SHOWN)],
        requests_of(request).why_closed(store, now, name),
        now // _PLOT_SECONDS,
    )
    return JSONResponse({"name": name, "news": json.dumps(news)})


def sign_in(request: Request) -> Response:
    response = JSONResponse({"name": caller(request)})
    if not key_in(request):
        raise HTTPException(401, "You need a key to sign in.", {"WWW-Authenticate": "Bearer"})
    with writer(requests_of(request).folder) as store:
        cookie = KeyTable(store).sign_in(key_in(request))
    # Behind a proxy, only the browser knows whether it has TLS.
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(cookie_name(request), cookie, SIGN_IN_SECONDS, secure=secure, httponly=True)
    return response


def sign_out(request: Request) -> Response:
    response = JSONResponse({"name": caller(request)})
    with writer(requests_of(request).folder) as store:
        KeyTable(store).sign_out(request.cookies.get(cookie_name(request), ""))
    response.delete_cookie(cookie_name(request))
    return response
