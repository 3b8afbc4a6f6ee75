"""The list of games, and each game's rules."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from arena.model.errors import WorkError
from arena.web.drawings import as_element, example
from arena.web.site import Site, rules_path
from referee.box import GameBox
from referee.registry import UnknownGame, game_box, game_ids


class Card(NamedTuple):
    game: str
    box: GameBox
    picture: Markup


def cards(games: Iterable[str]) -> list[Card]:
    """One for each of these games that is installed and in working order."""
    found = []
    for game in games:
        try:
            box = game_box(game)
            found.append(Card(game, box, as_element(example(game), f"A position of {box.title}")))
        except (UnknownGame, WorkError):
            continue
    return found


def games_page(site: Site, games: Iterable[str]) -> str:
    return site.render("games.html", "games.html", cards=cards(games))


def rules_page(site: Site, game: str) -> str:
    box = game_box(game)
    rules = Markup(_MARKDOWN.render(box.page.read_text(encoding="utf-8-sig", errors="replace")))
    return site.render("rules.html", rules_path(game), game=game, box=box, rules=rules)


def _image(renderer: object, tokens: Sequence[Token], index: int, *unused: Any) -> str:
    """`GAME.svg` is that game's example, drawn in the page's own colours. No file is served."""
    image = tokens[index]
    game = str(image.attrs["src"]).removesuffix(".svg")
    is_game = game in game_ids()
    return str(as_element(example(game), image.content) if is_game else escape(image.content))


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("image", _image)
