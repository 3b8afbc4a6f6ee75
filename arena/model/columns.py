"""Tables as plain text. Rich's own measure every cell several times, too slow for a large grid."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rich.cells import cell_len


def widths_of(rows: Iterable[Sequence[str]], text: Collection[int]) -> list[int]:
    columns = enumerate(zip(*rows, strict=True))
    return [max(map(cell_len if n in text else len, column)) for n, column in columns]


def table_lines(
    rows: Iterable[Sequence[str]], text: Collection[int], widths: Sequence[int] = (), gap: int = 2
) -> Iterator[str]:
    """The columns numbered in `text` are set to the left, and the others to the right.

    Given the `widths`, it needs only one row at a time.
    """
    if not widths:
        rows = list(rows)
        widths = widths_of(rows, text)
    layout = (" " * gap).join("{}" if n in text else f"{{:>{w}}}" for n, w in enumerate(widths))
    for cells in map(list, rows):
        for n in text:
            cells[n] += " " * (widths[n] - cell_len(cells[n]))
        yield layout.format(*cells).rstrip()
