"""The routes under `api/`, for scripts with a key and for an entrant's own page."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from arena.ladder import keys
from arena.ladder.store import writer
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web.access import (
    caller,
    cookie_name,
    key_in,
    own_log,
    own_match,
    own_upload,
    requests_of,
    results_of,
)
from arena.ladder.web.upload import upload
from arena.results.store import Audience
from arena.web.parameters import fields_in

_LATEST = 100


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
        Route("/api/sign-in", sign_in, methods=["POST"]),
        Route("/api/sign-out", sign_out, methods=["POST"]),
    ]


def standings(request: Request) -> Response:
    results = results_of(request)
    with results.store() as store:
        blocks = results.standings(store).leaderboard.blocks
    return JSONResponse([row._asdict() for block in blocks for row in block.rows])


def submissions(request: Request) -> Response:
    with results_of(request).store() as store:
        uploads = UploadTable(store).of(caller(request, store), _LATEST)
    fields = ("id", "number", "file", "state", "version")
    return JSONResponse([{field: getattr(upload, field) for field in fields} for upload in uploads])


def submission(request: Request) -> Response:
    with results_of(request).store() as store:
        found = own_upload(request, store, caller(request, store))
        report = UploadTable(store).report(found) if found.has_verdict else ""
    return JSONResponse({"id": found.id, "state": found.state, "report": report})


def submit_again(request: Request) -> Response:
    with results_of(request).store() as store:
        found = own_upload(request, store, caller(request, store))
    return JSONResponse({"id": requests_of(request).go_back(found)}, 202)


def matches(request: Request) -> Response:
    with results_of(request).store() as store:
        name = caller(request, store)
        latest = list(store.matches(bot=name, set_aside=False, order="latest", limit=_LATEST))
    return JSONResponse(
        [{"match": m.id, "game": m.game, "bots": m.bots, "ranks": m.ranks} for m in latest]
    )


def log(request: Request) -> Response:
    with results_of(request).store() as store:
        name = caller(request, store)
        own = store.seen_by(Audience(name))
        text = own_log(own, own_match(request, own, name), name)
    return PlainTextResponse(text)


async def challenge(request: Request) -> Response:
    name = await run_in_threadpool(_caller, request)
    (rival,) = await fields_in(request, rival=str)
    game = request.query_params.get("game")
    fixture = await run_in_threadpool(requests_of(request).challenge, name, rival, game)
    return JSONResponse({"match": fixture.id}, 202)


def sign_in(request: Request) -> Response:
    name = _caller(request)
    if not key_in(request):
        raise HTTPException(401, "Signing in takes a key.", {"WWW-Authenticate": "Bearer"})
    with writer(requests_of(request).folder) as store:
        cookie = keys.sign_in(store, key_in(request))
    response = JSONResponse({"name": name})
    # Behind a proxy, only the browser knows whether it has TLS.
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        cookie_name(request), cookie, keys.SIGN_IN_SECONDS, secure=secure, httponly=True
    )
    return response


def sign_out(request: Request) -> Response:
    name = _caller(request)
    with writer(requests_of(request).folder) as store:
        keys.sign_out(store, request.cookies.get(cookie_name(request), ""))
    response = JSONResponse({"name": name})
    response.delete_cookie(cookie_name(request))
    return response


def _caller(request: Request) -> str:
    with results_of(request).store() as store:
        return caller(request, store)
