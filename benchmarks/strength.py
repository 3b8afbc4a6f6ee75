"""How the built-in opponents do against one another: `python -m benchmarks.strength`."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from math import ceil, factorial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click

from arenabot.builtin.heuristics.base import points
from referee.record import Record
from referee.registry import game_box, game_ids

TIME = "50ms/move"
PAIRINGS = (("search", "random"), ("search", "greedy"), ("greedy", "random"))
EQUALS = ("greedy", "greedy")
"""Between unequal bots, draws and the edge of a seat would tell more of them than of the game."""


@dataclass(frozen=True)
class Arena:
    """Plays pairings through the real command, each in a folder of its own."""

    matches: int
    workers: int | None
    out: Path

    def play(self, game: str, bot: str, opponent: str) -> list[Record]:
        """At least `matches` matches, in whole rounds, of one `bot` against `opponent`s."""
        seats = game_box(game).rules.seats
        folder = str(self.out / game / f"{bot}-{opponent}")
        command = ["run", "--game", game, "--time", TIME, "--seed", "1", "--out", folder]
        command += ["--rounds", str(ceil(self.matches / factorial(seats))), "--bot", f"{bot}={bot}"]
        for number in range(1, seats):
            command += ["--bot", f"{opponent}-{number}={opponent}"]
        if self.workers:
            command += ["--workers", str(self.workers)]
        click.echo(f"{game}: {bot} against {opponent}", err=True)
        _arena(*command)
        return [Record.from_json(line) for line in _arena("export", folder).splitlines()]


def _arena(*arguments: str) -> str:
    done = subprocess.run(
        [sys.executable, "-m", "arena", *arguments], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise click.ClickException(f"arena {arguments[0]} failed:\n{done.stderr.strip()}")
    return done.stdout


def score(records: Sequence[Record], bot: str) -> float:
    return fmean(points(record.ranks, record.bots.index(bot)) for record in records)


def time_losses(records: Sequence[Record]) -> int:
    """Answers that came late. A late Pyramid Ball program counts, though it is only a foul."""
    late = 0
    for record in records:
        fouls = [seat for seat, action in record.actions if action == "foul"]
        timeouts = [forfeit.seat for forfeit in record.forfeits if forfeit.reason == "timeout"]
        late += len(fouls) + sum(seat not in fouls for seat in timeouts)
    return late


def row(game: str, played: dict[tuple[str, str], list[Record]]) -> list[str]:
    """One game's line of the table, from the records of each pairing."""
    everything = [record for records in played.values() for record in records]
    others = sum(f.reason != "timeout" for record in everything for f in record.forfeits)
    draws = fmean(record.ranks.count(1) > 1 for record in played[EQUALS])
    edge = fmean(points(record.ranks, 0) for record in played[EQUALS]) - 0.5
    return [
        f"`{game}`",
        str(len(played[EQUALS])),
        *(f"{score(played[pairing], pairing[0]):.1%}" for pairing in PAIRINGS),
        str(time_losses(everything)),
        str(others),
        f"{draws:.1%}",
        f"{edge:+.1%}",
    ]


HEADINGS = [
    "game",
    "matches a pairing",
    *(f"`{bot}` v `{opponent}`" for bot, opponent in PAIRINGS),
    "time losses",
    "other forfeits",
    "draws",
    "first-seat edge",
]


def _print_row(cells: Sequence[str]) -> None:
    click.echo(f"| {' | '.join(cells)} |")


@click.command()
@click.option(
    "--game", "games", type=click.Choice(game_ids()), multiple=True, help="Repeatable [all]."
)
@click.option(
    "--matches", type=click.IntRange(1), default=200, show_default=True, help="For each pairing."
)
@click.option("--workers", type=click.IntRange(1), help="As for `arena run`.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the matches here, and resume those that it holds.",
)
def main(games: tuple[str, ...], matches: int, workers: int | None, out: Path | None) -> None:
    """Play the built-in opponents against one another at 50 ms a move, and print a table."""
    with ExitStack() as stack:
        arena = Arena(matches, workers, out or Path(stack.enter_context(TemporaryDirectory())))
        rows = [
            row(game, {pairing: arena.play(game, *pairing) for pairing in (*PAIRINGS, EQUALS)})
            for game in games or game_ids()
        ]
    for cells in (HEADINGS, ["---"] + ["--:"] * (len(HEADINGS) - 1), *rows):
        _print_row(cells)


if __name__ == "__main__":
    main()
