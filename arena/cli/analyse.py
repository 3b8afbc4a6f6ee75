"""`arena analyse`: which move lost the match?"""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from arena.analysis.mistakes import LEVEL, costliest, why_unjudged
from arena.analysis.words import bot_lines, debug_command, match_lines
from arena.analysis.work import Analyst
from arena.cli.formats import format_option, print_json
from arena.cli.progress import reporting
from arena.config.games import game_named
from arena.model.errors import InputError
from arena.model.text import printable
from arena.results.record_file import as_results
from arena.results.show import matching
from arena.results.store import ORGANISER, Store, StoredMatch
from referee.registry import is_file

_LISTED = 10


@click.command("analyse")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("match", required=False)
@click.option("--bot", metavar="NAME", help="List this entrant's costliest decisions.")
@click.option(
    "--game",
    metavar="GAME",
    help="With --bot, use only this game's matches. A game's file also supplies the rules.",
)
@click.option(
    "--level",
    type=click.IntRange(1, 10),
    default=LEVEL,
    show_default=True,
    metavar="N",
    help="The level that judges. A higher one sees more, and takes longer.",
)
@format_option
def command(
    folder: Path, match: str | None, bot: str | None, game: str | None, level: int, form: str
) -> None:
    """Judge each decision of MATCH, or find a bot's costliest decisions.

    A decision is judged by what its seat could know. The results are kept in DIR, and the
    replay pages show them.

    MATCH is an id from `arena show DIR`, or the start of one. DIR may also be a .jsonl file of
    records.
    """
    if not match and bot is None:
        raise click.UsageError("give a MATCH or --bot NAME; `arena show DIR` lists the matches")
    game = game_named(game) if game and is_file(game) else game
    lines: Iterable[str]
    with (
        as_results(folder) as results,
        Store.open(results, ORGANISER) as store,
        reporting(winds_down=False) as (on_event, _),
        Analyst(store, level, on_event) as analyst,
    ):
        if bot is None:
            found = store.find(match or "")
            analysis = analyst.one(found)
            rows, lines = (
                [one._asdict() for one in analysis.decisions],
                match_lines(found, analysis),
            )
        else:
            worst = costliest(analyst.each(_matches_of(store, bot, game, match)), bot, _LISTED)
            listed = [(one, debug_command(store, folder, one)) for one in worst]
            rows = [
                {"match": one.match.name, **one.decision._asdict(), "debug": line}
                for one, line in listed
            ]
            lines = bot_lines(bot, level, listed)
    if form == "json":
        print_json(rows)
    else:
        sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
        sys.stdout.flush()


def _matches_of(store: Store, bot: str, game: str | None, match: str | None) -> list[StoredMatch]:
    """The match that is named; or else all that its present version played, unless set aside."""
    version = store.entrant(bot).version
    if match:
        matches = [found] if bot in (found := store.find(match)).bots else []
    else:
        matches = [
            one
            for one in matching(store, game, bot)
            if one.set_aside is None
            and (not store.kind.is_endless or one.versions[one.bots.index(bot)] == version)
        ]
    if not matches:
        raise InputError(f"{bot} did not play in {f'match {match}' if match else 'any such match'}")
    reasons = [why_unjudged(store.record(one)) for one in {m.game: m for m in matches}.values()]
    if all(reasons):
        raise InputError(f"the matches of {bot} can't be analysed: {reasons[0]}")
    return matches
