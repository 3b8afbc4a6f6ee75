"""The list of games, and each game's rules."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from arena.model.errors import WorkError
from arena.web.drawings import as_element, drawing_for, example
from arena.web.site import Site, fragment, rules_path
from referee.box import GameBox
from referee.drawing import Picture
from referee.registry import UnknownGame, game_box, game_ids, load_game


class Card(NamedTuple):
    game: str
    box: GameBox
    picture: Markup


def card(game: str, picture: Picture) -> Card:
    box = game_box(game)
    return Card(game, box, as_element(picture, f"A position of {box.title}"))


def cards(games: Iterable[str]) -> list[Card]:
    """One for each of these games that is installed and in working order."""
    found = []
    for game in games:
        try:
            found.append(card(game, example(game)))
        except (UnknownGame, WorkError):
            continue
    return found


def games_page(site: Site, games: Iterable[str]) -> str:
    return site.render("games.html", "games.html", cards=cards(games))


def rules_page(site: Site, game: str) -> str:
    box = game_box(game)
    text = box.page_text()
    rules = prose(_MARKDOWN.render(text, {"game": game, "has_own": f"]({game}.svg)" in text}))
    return site.render("rules.html", rules_path(game), game=game, box=box, rules=rules)


def prose(html: str) -> Markup:
    """Rendered Markdown, whose tables and code the keyboard can reach, since they may scroll."""
    return Markup(re.sub("<(pre|table)>", r'<\1 tabindex="0">', html))


def _image(renderer: object, tokens: Sequence[Token], index: int, _: object, page: Any) -> str:
    """`GAME.svg` is that game's example, drawn in the page's own colours. No file is served.

    Variants share a page, so one that has a picture of its own is shown no other's.
    """
    image = tokens[index]
    game = str(image.attrs["src"]).removesuffix(".svg")
    if game not in game_ids():
        return str(escape(image.content))
    if game != page["game"] and page["has_own"]:
        return ""
    rules = load_game(game)
    legend = drawing_for(rules, (), has_secrets=False).legend
    picture = as_element(example(game), image.content)
    return fragment("figure", picture, image.content, rules.seats, legend)


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("image", _image)
