"""A board of squares, with `a1` in the south-west."""

from string import ascii_lowercase

from referee.drawing.svg import Point, Svg, group, rect, text

SQUARE = 100
_MARGIN = 36


class Grid:
    """Where the squares lie in a picture that has a `tray` of this height above and below them."""

    def __init__(self, columns: int, rows: int, *, tray: float = 0) -> None:
        self._columns, self._rows = ascii_lowercase[:columns], range(1, rows + 1)
        top = tray + 12
        self.width = columns * SQUARE + 2 * _MARGIN
        self.height = top + rows * SQUARE + _MARGIN + tray
        self.centres: dict[str, Point] = {
            f"{letter}{row}": (_MARGIN + (column + 0.5) * SQUARE, top + (rows - row + 0.5) * SQUARE)
            for row in self._rows
            for column, letter in enumerate(self._columns)
        }
        """By square, from `a1` along each row."""
        self.trays = (self.height - tray / 2, tray / 2 + 4)
        """The heights of the middles of the south tray and the north one."""

    def chequered(self) -> Svg:
        """All the squares, with `a1` dark."""
        return group(
            self.square(f"{letter}{row}", "dark" if (column + row) % 2 else "light")
            for row in self._rows
            for column, letter in enumerate(self._columns)
        )

    def square(self, name: str, style: str) -> Svg:
        return rect(self.centres[name], SQUARE, SQUARE, style)

    def row(self, row: int, style: str) -> Svg:
        centre = self.width / 2, self.centres[f"a{row}"][1]
        return rect(centre, len(self._columns) * SQUARE, SQUARE, style)

    def labels(self) -> Svg:
        """The columns' letters and the rows' numbers."""
        left, bottom = self.centres["a1"]
        aside = (SQUARE + _MARGIN) / 2 + 2
        letters = [text((self.centres[f"{c}1"][0], bottom + aside), c) for c in self._columns]
        numbers = [text((left - aside, self.centres[f"a{r}"][1]), str(r)) for r in self._rows]
        return group([*letters, *numbers])
