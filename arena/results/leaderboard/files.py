"""A leaderboard as CSV and as JSON."""

import csv
import io
import json
from pathlib import Path

from arena.model.errors import WorkError
from arena.model.files import whole
from arena.results.leaderboard.board import DECIMALS, Block, Leaderboard, Row
from arena.results.leaderboard.bracket import plain_round


def to_csv(leaderboard: Leaderboard) -> str:
    """The rows of all blocks under one header, by RFC 4180."""
    text = io.StringIO()
    writer = csv.DictWriter(text, Row._fields)
    writer.writeheader()
    for block in leaderboard.blocks:
        for row in block.rows:
            spelt = {
                "game": defused(row.game),
                "bot": defused(row.bot),
                "mu": f"{row.mu:.{DECIMALS}f}",
                "sigma": f"{row.sigma:.{DECIMALS}f}",
            }
            writer.writerow(row._asdict() | spelt)
    return text.getvalue()


def write_csv(leaderboard: Leaderboard, path: Path) -> None:
    """Replace `path` in one step. If that fails, the old file is left whole."""
    try:
        with whole(path) as file:
            file.write(to_csv(leaderboard).encode(errors="backslashreplace"))
    except OSError as error:
        raise WorkError(f"could not write {path}: {error.strerror}") from error


def to_json(leaderboard: Leaderboard, **more: object) -> str:
    """All that the leaderboard holds, under the names of its fields."""
    blocks = [_plain(block) for block in leaderboard.blocks]
    plain = {"rating": leaderboard.rating, "anchor": leaderboard.anchor, "blocks": blocks}
    return json.dumps(plain | more, indent=2) + "\n"


def _plain(block: Block) -> dict[str, object]:
    crosstable = {
        bot: {opponent: score._asdict() for opponent, score in scores.items()}
        for bot, scores in block.crosstable.items()
    }
    return vars(block) | {
        "rows": [row._asdict() for row in block.rows],
        "crosstable": crosstable,
        "bracket": [plain_round(round) for round in block.bracket],
        "swiss": {bot: score._asdict() for bot, score in block.swiss.items()},
        "chances": dict(block.chances),
    }


def defused(text: str) -> str:
    """`text`, marked as text if a spreadsheet would run it as a formula."""
    runs = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if runs else text
