"""Where each page lives, and the templates that make it. Every link is relative."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from starlette.requests import Request

from arena.contests.status import Status
from arena.model.errors import InputError, WorkError
from arena.model.kind import PRODUCTS
from arena.model.text import counted, file_name
from arena.results.leaderboard import OVERALL
from arena.results.leaderboard.bracket import knockout_rounds, round_of
from arena.results.leaderboard.remarks import MANY_SEATS
from arena.results.show import verdict
from arena.results.store import Store, StoredMatch
from arena.web.standings import NoTournament
from referee.drawing.svg import SEAT_COLOURS
from referee.registry import UnknownGame, game_box

STATIC = Path(__file__).with_name("static")

POLICY = (
    "default-src 'none'; script-src {own}; style-src {own}; img-src {own}; connect-src 'self'; "
    "form-action {own}; base-uri 'none'"
)
"""The Content-Security-Policy: nothing inline, and nothing from elsewhere."""


class Extent(NamedTuple):
    """How much of a tournament a report holds."""

    matches: int
    listed: int
    replays: int


@dataclass(frozen=True)
class Site:
    """The served pages, or a report's."""

    status: Status | None = None
    """None where there are no results to speak of."""
    knockout: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By game, the names of its bracket's rounds."""
    replays: Container[int] | None = None
    """In a report, the rows of the matches that have a page."""
    extent: Extent | None = None
    is_feedback: bool = False
    """One entrant's own files, which have no pages of other bots and no list of all matches."""
    identity: str = ""
    """The store's, by which an open page notices that its contest was replaced."""
    product: str = ""
    """The one whose own routes are served too."""

    @property
    def is_running(self) -> bool:
        return self.status is not None and self.status.state == "running"

    @property
    def is_served(self) -> bool:
        return self.replays is None

    def has_replay(self, match: StoredMatch) -> bool:
        return self.replays is None or match.row in self.replays

    def round_of(self, match: StoredMatch) -> str:
        return round_of(match, self.knockout)

    def render(self, template: str, path: str, **context: object) -> str:
        """The page that lives at `path`."""
        root = "../" * path.count("/")
        return _TEMPLATES.get_template(template).render({"site": self, "root": root} | context)


def served_site(request: Request, store: Store) -> Site:
    app = request.app.state
    status, rounds = app.results.status(store), knockout_rounds(store)
    return Site(status, rounds, identity=store.identity, product=app.product)


def site_of(request: Request) -> Site:
    """For a served page that needs nothing else of the store, and must work without one."""
    try:
        with request.app.state.results.store() as store:
            return served_site(request, store)
    except (NoTournament, InputError, WorkError):
        return Site()


def fragment(macro: str, *arguments: object) -> str:
    """What one of the macros in `parts.html` makes."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, macro)(*arguments))


def standings_path(game: str) -> str:
    return "index.html" if game == OVERALL else f"standings/{file_name(game)}.html"


def bot_path(name: str) -> str:
    return f"bots/{file_name(name)}.html"


def rules_path(game: str) -> str:
    return f"rules/{file_name(game)}.html"


def match_path(match: StoredMatch) -> str:
    return f"matches/{match.name}.html"


def list_path(**query: object) -> str:
    given = {name: 1 if value is True else value for name, value in query.items() if value}
    return f"matches.html?{urlencode(given)}" if given else "matches.html"


def game_title(game: str) -> str:
    try:
        return "Overall" if game == OVERALL else game_box(game).title
    except UnknownGame:
        return game


def ordinal(place: int) -> str:
    """For a place at one table, so never above twenty."""
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def milliseconds(time: float) -> str:
    """`0.42 ms`, `130 ms` or `2.5 s`."""
    if time >= 1000:
        return f"{time / 1000:,.1f} s"
    return f"{time:.0f} ms" if time >= 10 else f"{time:.2f} ms"


_TEMPLATES = Environment(
    loader=ChoiceLoader(
        [
            PackageLoader(__package__),
            PrefixLoader({one.name: FileSystemLoader(one / "templates") for one in PRODUCTS}),
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_TEMPLATES.filters.update(
    commas="{:,}".format,
    counted=counted,
    game_title=game_title,
    milliseconds=milliseconds,
    ordinal=ordinal,
    percent="{:.0%}".format,
)
_TEMPLATES.globals.update(
    bot_path=bot_path,
    list_path=list_path,
    match_path=match_path,
    rules_path=rules_path,
    standings_path=standings_path,
    verdict=verdict,
    many_seats=MANY_SEATS,
    seat_colours=SEAT_COLOURS,
    # Not every browser counts a file on disk as the page's own.
    report_policy=POLICY.format(own="'self' file:"),
)
