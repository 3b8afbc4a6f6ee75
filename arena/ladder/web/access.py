"""Who is asking, and which uploads and matches are theirs."""

import hashlib
import os
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from arena.ladder.requests import Requests
from arena.ladder.store.keys import KeyTable
from arena.ladder.store.uploads import Upload, UploadTable
from arena.ladder.web.plot import moment
from arena.model.text import printable
from arena.results.match_log import log_lines
from arena.results.store import Audience, Store, StoredMatch
from arena.web import queries
from arena.web.guard import API
from arena.web.site import site_of
from arena.web.standings import Results


def requests_of(request: Request) -> Requests:
    requests: Requests = request.app.state.requests
    return requests


def results_of(request: Request) -> Results:
    results: Results = request.app.state.results
    return results


def cookie_name(request: Request) -> str:
    """Ports share their host's cookies, so each ladder has a name of its own."""
    folder = os.fsencode(requests_of(request).folder.absolute())
    return f"arena_{hashlib.sha256(folder).hexdigest()[:8]}"


def key_in(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def caller(request: Request) -> str:
    """The entrant whose key or cookie came with the request."""
    with results_of(request).store() as store:
        if "authorization" in request.headers:
            name = KeyTable(store).owner(key_in(request))
        else:
            name = KeyTable(store).signed_in(request.cookies.get(cookie_name(request), ""))
    # A page says whose it is, since another tab may have changed the cookie under it.
    if name is not None and (meant := request.query_params.get("as", name)) != name:
        raise HTTPException(
            409, f"This page is {meant}'s, but the browser is now signed in as {name}."
        )
    if name is not None:
        return name
    if "authorization" in request.headers or request.scope["path"].startswith(API):
        why = "The key is missing, wrong or has been renewed. Send `Authorization: Bearer KEY`."
        raise HTTPException(401, why, {"WWW-Authenticate": "Bearer"})
    root = "../" * (request.scope["path"].count("/") - 1)
    raise HTTPException(303, "Sign in first.", {"Location": f"{root}sign-in.html"})


def own(route: Callable[[Request, Store, str], Response]) -> Callable[[Request], Response]:
    """A route for entrants alone. It gets the store as the caller may see it, and their name."""

    def endpoint(request: Request) -> Response:
        name = caller(request)
        with results_of(request).store() as store:
            return route(request, store.seen_by(Audience(name)), name)

    return endpoint


def own_upload(request: Request, store: Store, name: str) -> Upload:
    upload = UploadTable(store).find(request.path_params["upload"])
    if upload is None or upload.name != name:
        raise HTTPException(404, "You have no upload with this id.")
    return upload


def own_match(request: Request, store: Store, name: str) -> StoredMatch:
    match = queries.playing(store, request.path_params["match"])
    if match is None or name not in match.bots:
        raise HTTPException(404, "You have no finished match with this id.")
    return match


def own_log(store: Store, match: StoredMatch, name: str) -> str:
    return printable("".join(f"{line}\n" for line in log_lines(store, match, name)))


def render(request: Request, template: str, **context: object) -> Response:
    path = request.scope["path"][1:]
    return HTMLResponse(
        site_of(request).render(f"ladder/{template}.html", path, moment=moment, **context)
    )
