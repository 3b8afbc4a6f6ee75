"""A leaderboard as tables in a terminal."""

from collections.abc import Callable, Sequence
from itertools import repeat

from rich.cells import chop_cells
from rich.segment import Segment, Segments
from rich.style import Style

from arena.cli import console
from arena.model.columns import table_lines, widths_of
from arena.model.text import counted, printable
from arena.rating import OVERALL
from arena.results.leaderboard.board import DECIMALS, Block, Leaderboard
from arena.results.leaderboard.bracket import bracket_lines
from arena.results.leaderboard.remarks import percent

Column = list[str]
"""A heading, and the cells below it."""

_NAMES = 1  # the column that holds the bots' names
_NARROWEST_NAME = 12
_INITIALS = {"wins": "W", "draws": "D", "losses": "L", "forfeits": "F"}


def print_leaderboard(
    leaderboard: Leaderboard, *, crosstable: bool = False, chances: bool = False
) -> None:
    """Print each block with its notes. Warnings go to standard error."""
    for number, block in enumerate(leaderboard.blocks):
        if number:
            console.out.print()
        _say(_title(block, leaderboard), style="bold")
        _print_table(_standings(block, any(b.bracket for b in leaderboard.blocks)))
        for note in [*_about_the_game(block), *_swiss_points(block), *block.notes]:
            _say(note)
        for line in ["", *bracket_lines(block.bracket)] if block.bracket else ():
            _say(line)
        if crosstable:
            _print_crosstable(block)
        if chances:
            _print_chances(block)
    print_warnings(leaderboard)


def print_warnings(leaderboard: Leaderboard) -> None:
    for block in leaderboard.blocks:
        for warning in block.warnings:
            console.warn(_one_line(f"{block.game}: {warning}"))


def _title(block: Block, leaderboard: Leaderboard) -> str:
    method = f"{leaderboard.rating} TrueSkill"
    if block.game == OVERALL:
        method = "each game weighs the same"
    return f"{block.game}: {counted(block.matches, 'match')}, {method}"


def _standings(block: Block, is_knockout: bool) -> list[Column]:
    """The columns, without those that would say nothing."""
    rows = block.rows
    counts = ["matches", "distinct", "wins", "draws", "losses", "forfeits"]
    if block.distinct == block.matches:
        counts.remove("distinct")
    if not any(row.forfeits for row in rows):
        counts.remove("forfeits")
    decimals = 2 if any(row.points % 0.5 for row in rows) else 1
    columns = [
        ["rank", *(str(row.rank or "-") for row in rows)],
        ["bot", *(_one_line(row.bot) for row in rows)],
        ["mu", *(f"{row.mu:.{DECIMALS}f}" for row in rows)],
        ["sigma", *(f"{row.sigma:.{DECIMALS}f}" for row in rows)],
        ["range", *(_range(row.rank_best, row.rank_worst) for row in rows)],
        *([name, *(str(getattr(row, name)) for row in rows)] for name in counts),
        ["points", *(f"{row.points:.{decimals}f}" for row in rows)],
    ]
    if is_knockout:
        columns = [column for column in columns if column[0] != "range"]
    if console.out.is_terminal and _width(columns, gap=1) > console.out.width:
        return [[_INITIALS.get(heading, heading), *cells] for heading, *cells in columns]
    return columns


def _range(best: int | None, worst: int | None) -> str:
    return str(best or "-") if best == worst else f"{best}-{worst}"


def _about_the_game(block: Block) -> list[str]:
    if block.draw_rate is None or not block.seat_scores:
        return []
    scores = ", ".join(f"{score:.0%}" for score in block.seat_scores)
    line = f"Draws: {block.draw_rate:.0%}. Score by seat: {scores}."
    if len(block.seat_edges) == 2:
        line += f" First seat's edge: {block.seat_edges[0]:+z.2f} mu."
    elif block.seat_edges:
        line += f" Seat edges: {', '.join(f'{edge:+z.2f}' for edge in block.seat_edges)} mu."
    return [line]


def _swiss_points(block: Block) -> list[str]:
    scores = [
        f"{bot} {points:g}" + (f" ({counted(byes, 'bye')})" if byes else "")
        for bot, (points, byes) in sorted(block.swiss.items(), key=lambda item: -item[1].points)
    ]
    return [f"Swiss points: {', '.join(scores)}."] if scores else []


def _print_crosstable(block: Block) -> None:
    def cells(bot: str) -> dict[str, str]:
        return {other: "{}-{}-{}".format(*score) for other, score in block.crosstable[bot].items()}

    _print_grid("Crosstable: the row's wins-draws-losses against the column", block, cells)


def _print_chances(block: Block) -> None:
    def cells(bot: str) -> dict[str, str]:
        return {other: percent(chance) for other, chance in block.chances[bot].items()}

    _print_grid("The chance that the row is stronger than the column", block, cells)


def _print_grid(title: str, block: Block, cells: Callable[[str], dict[str, str]]) -> None:
    """Each bot with matches against each, in as many slices of columns as the width asks for."""
    bots = list(block.chances)
    numbers = [str(number) for number in range(1, len(bots) + 1)]
    labels = [["", *numbers], ["bot", *map(_one_line, bots)]]
    rows = [map((cells(bot) | {bot: ""}).get, bots, repeat(".")) for bot in bots]
    room = console.out.width - _width(labels, gap=2)
    slices: list[list[Column]] = []
    left = 0
    for column in zip(numbers, *rows, strict=True):
        width = 2 + max(map(len, column))
        if width > left:
            slices.append([])
            left = room
        slices[-1].append(list(column))
        left -= width
    for columns in slices:
        console.out.print()
        _say(title, style="bold")
        _print_table([*labels, *columns])


def _print_table(columns: Sequence[Column]) -> None:
    """Too wide a table loses its spacing, then folds its names on a screen, then overflows."""
    room, rows = console.out.width, list(zip(*columns, strict=True))
    widths = widths_of(rows, [_NAMES])
    gap = 2 if sum(widths) + 2 * (len(columns) - 1) <= room else 1
    if console.out.is_terminal:
        excess = max(0, sum(widths) + gap * (len(columns) - 1) - room)
        widths[_NAMES] = max(widths[_NAMES] - excess, min(widths[_NAMES], _NARROWEST_NAME))
    folded = []
    for first, name, *rest in rows:
        start, *more = chop_cells(name, widths[_NAMES])
        folded += [(first, start, *rest), *(("", part, *[""] * len(rest)) for part in more)]
    heading, *lines = (f"{line}\n" for line in table_lines(folded, [_NAMES], widths, gap))
    segments = [Segment(heading, Style(bold=True)), Segment("".join(lines))]
    console.out.print(Segments(segments), crop=False)


def _width(columns: Sequence[Column], gap: int) -> int:
    return sum(widths_of(zip(*columns, strict=True), [_NAMES])) + gap * (len(columns) - 1)


def _say(text: str, style: str | None = None) -> None:
    console.out.print(_one_line(text), style=style, soft_wrap=not console.out.is_terminal)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")
