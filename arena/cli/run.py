import json
import shlex
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.cli.formats import format_option, print_json
from arena.cli.options import file_options, playing_options

if TYPE_CHECKING:
    from arena.check.dry_run import DryRun


@click.command("run")
@file_options
@click.option("--bot", "bots", multiple=True, metavar="[NAME=]BOT", help="An entrant. Repeatable.")
@click.option(
    "--from",
    "from_",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Enter the bots of an earlier tournament or ladder, seeded by rank.",
)
@click.option("--top", type=int, metavar="N", help="With --from, only the first N.")
@click.option("--rounds", type=int, help="How many rounds. Each plays every seat order.")
@click.option(
    "--pairing", metavar="NAME", help="round-robin, gauntlet, swiss, knockout or adaptive."
)
@click.option("--matches", type=int, help="The most matches that adaptive pairing plays.")
@click.option("--anchor", metavar="NAME", help="Pin this bot's rating at 25, and measure from it.")
@playing_options
@click.option("--dry-run", is_flag=True, help="Build and try every bot, and print the plan.")
@click.option("--fresh", is_flag=True, help="Move the tournament in DIR aside, and start anew.")
@format_option
def command(file: Path | None, form: str, **flags: Any) -> None:
    """Play a tournament, or resume the one in DIR.

    Flags override FILE. With no FILE, --game or --bot, it reads tournament.toml.

    A BOT is a built-in (random, greedy, search, level1 to level10), a .py file, a folder or zip
    with a bot.toml, the word remote, or a quoted command.
    """
    from arena.api.contests import run_tournament
    from arena.api.results import Results
    from arena.cli.console import say
    from arena.cli.progress import reporting
    from arena.contests.tournament.field import described
    from arena.model.errors import WorkError
    from arena.model.text import counted
    from arena.results.leaderboard import to_json
    from arena.results.store.folder import LEADERBOARD, LOGS
    from referee.registry import game_files

    with reporting() as (on_event, stop):
        results = run_tournament(file, on_event=on_event, stop=stop, **flags)
    if not isinstance(results, Results):
        print_json(results) if form == "json" else _print_dry_run(results)
        raise SystemExit(0 if results.passed else 1)
    summary, out, fresh = results.summary, flags["out"], flags["fresh"]
    assert summary
    again = f"Run the same command again{', without --fresh,' if fresh else ''} to play the rest."
    if form == "json":
        print_json(vars(summary) | json.loads(to_json(results.leaderboard)))
    if summary.interrupted:
        say(f"Interrupted. Every finished match is stored: {summary.status.count}. {again}")
        raise SystemExit(130)
    if form == "text":
        # Not before the run, whose first match would wait for numpy and scipy to load.
        from arena.cli.leaderboard_tables import print_leaderboard

        print_leaderboard(results.leaderboard)
    say(summary.status.text)
    for line in summary.forfeits:
        say(line)
    for line in described(summary.left_out):
        say(line)
    files = [word for file in game_files().values() for word in ("--game", file.name)]
    folder, watch = shlex.quote(str(out)), shlex.join([str(out), *files])
    say(f"\nLeaderboard: {out / LEADERBOARD}\nBots' logs:  {out / LOGS}")
    say(f"Matches:     arena show {folder}\nWatch them:  arena serve {watch}")
    if summary.unplayed:
        raise WorkError(f"{counted(summary.unplayed, 'match')} could not be played. {again}")


def _print_dry_run(dry_run: "DryRun") -> None:
    from arena.cli.console import show
    from arena.contests.tournament.field import described

    for tried in dry_run.bots:
        lines = [f"{tried.bot}: {tried.verdict.replace('failed', 'FAILED')}", *tried.remarks]
        show("\n  ".join(lines))
        if tried.output:
            show(textwrap.indent(tried.output.rstrip(), "  | ", lambda line: True))
    for line in described(dry_run.left_out):
        show(line)
    show("\n" + "\n".join(dry_run.plan))
