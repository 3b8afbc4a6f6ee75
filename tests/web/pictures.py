"""The pictures in the rules pages. `python -m tests.web.pictures` draws them again."""

import re

from arena.web.drawings import BOARD_STYLES, example
from referee.drawing import svg
from referee.registry import game_box, game_ids

BUILT_IN = [game for game in game_ids() if game_box(game).rules.__module__.startswith("referee.")]


def as_file(picture):
    """With its own styles and background."""
    width, height = picture.width, picture.height
    styles = svg.element("style", BOARD_STYLES.read_text(encoding="utf-8"))
    background = svg.rect((width / 2, height / 2), width, height, "paper", 16)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 0 {width:g} '
            f'{height:g}" width="420" style="color-scheme: light dark">',
            *(styles, background, *picture.parts, "</svg>\n"),
        ]
    )


def pictures(game_id):
    """By file, what each picture in this game's page should hold."""
    page = game_box(game_id).page
    shown = re.findall(r"!\[.*\]\((.*)\.svg\)", page.read_text(encoding="utf-8"))
    return {page.with_name(f"{game}.svg"): as_file(example(game)) for game in shown}


if __name__ == "__main__":
    for game_id in BUILT_IN:
        for path, text in pictures(game_id).items():
            path.write_text(text, encoding="utf-8")
