"""A tournament's results, for a program or a notebook."""

import html
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from arena.contests.tournament.run import Summary
from arena.model.columns import table_lines
from arena.results.leaderboard import Leaderboard, Row, leaderboard_of
from arena.results.store import Store
from referee.record import Record


@dataclass(frozen=True, repr=False)
class Results:
    leaderboard: Leaderboard
    summary: Summary | None
    """What the run did; None for results that were only opened."""
    _source: Path | list[str]
    """The folder, or the records themselves if there is none."""

    def standings(self, game: str | None = None) -> list[Row]:
        """The rows of `leaderboard.csv`: all of them, or those of one game or of `overall`."""
        leaderboard = self.leaderboard if game is None else self.leaderboard.only(game)
        return [row for block in leaderboard.blocks for row in block.rows]

    def records(self) -> Iterator[Record]:
        """The matches that count, in schedule order."""
        if isinstance(self._source, list):
            yield from map(Record.from_json, self._source)
        else:
            with Store.open(self._source) as store:
                yield from map(Record.from_json, store.exported())

    def __repr__(self) -> str:
        return "\n".join(table_lines(map(_cells, (Row._fields, *self.standings())), text=(0, 2)))

    def _repr_html_(self) -> str:
        rows = ["".join(f"<th>{name}</th>" for name in Row._fields)]
        rows += [
            "".join(f"<td>{html.escape(c)}</td>" for c in _cells(row)) for row in self.standings()
        ]
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _cells(row: tuple[object, ...]) -> list[str]:
    return ["-" if cell is None else str(cell) for cell in row]


def open_results(folder: str | os.PathLike[str]) -> Results:
    """The results in `folder`, finished or not."""
    with Store.open(Path(folder)) as store:
        return Results(leaderboard_of(store), None, store.folder.absolute())
