"""A ladder's web application: every tournament's pages, with the entrants' own and the API."""

import socket
import threading
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from arena.ladder.joining import Joining
from arena.ladder.requests import Requests
from arena.ladder.rules import LADDER
from arena.ladder.starters import Starters
from arena.ladder.web import api, pages, start
from arena.ladder.web.upload import HangUpOnUnread
from arena.model.events import Listener
from arena.model.settings import Entrant
from arena.web.app import application
from arena.web.play.games import MOST_OPEN
from arena.web.play.opponents import Opponent, built_in
from arena.web.server import server_for
from arena.web.standings import Results


def ladder_application(
    requests: Requests,
    names: Sequence[str] = (),
    house: Sequence[Entrant] = (),
    most_games: int = MOST_OPEN,
    on_event: Listener = lambda event: None,
) -> Starlette:
    """Visitors may play the `house` bots, in `most_games` at once."""
    static = Mount(f"/static/{LADDER}", StaticFiles(packages=[("arena.ladder", "static")]))
    opponents = {entrant.name: Opponent(entrant, "house bot") for entrant in house}
    app = application(
        Results(requests.folder),
        names,
        opponents=opponents
        | {name: one for name, one in built_in().items() if name not in opponents},
        most_games=most_games,
        product=LADDER,
        routes=[*api.routes(), *pages.routes(), *start.routes(), static],
    )
    app.state.requests, app.state.joining = requests, Joining(requests)
    app.state.starters = Starters(requests.folder, on_event)
    app.add_middleware(HangUpOnUnread)
    return app


def serve_ladder(app: Starlette, listener: socket.socket, stopping: threading.Event) -> None:
    """Returns once `stopping` is set."""
    server = server_for(app)

    def stop() -> None:
        stopping.wait()
        server.should_exit = True

    threading.Thread(target=stop, daemon=True).start()
    server.run([listener])
