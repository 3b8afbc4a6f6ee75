"""A ladder's web application: every tournament's pages, with the entrants' own and the API."""

import socket
import threading
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from arena.ladder.requests import Requests
from arena.ladder.rules import LADDER
from arena.ladder.web import api, pages
from arena.ladder.web.upload import HangUpOnUnread
from arena.web.app import application
from arena.web.server import server_for
from arena.web.standings import Results


def ladder_application(requests: Requests, names: Sequence[str]) -> Starlette:
    static = Mount(f"/static/{LADDER}", StaticFiles(packages=[("arena.ladder", "static")]))
    routes = [*api.routes(), *pages.routes(), static]
    app = application(Results(requests.folder), names, product=LADDER, routes=routes)
    app.state.requests = requests
    app.add_middleware(HangUpOnUnread)
    return app


def serve_ladder(
    requests: Requests, listener: socket.socket, names: Sequence[str], stopping: threading.Event
) -> None:
    """Returns once `stopping` is set."""
    server = server_for(ladder_application(requests, names))

    def stop() -> None:
        stopping.wait()
        server.should_exit = True

    threading.Thread(target=stop, daemon=True).start()
    server.run([listener])
