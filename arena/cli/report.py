from pathlib import Path

import click

from arena.cli.options import game_file_option


@click.command("report")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="SITE",
    help="Where the pages go.",
)
@click.option(
    "--replays",
    type=click.IntRange(0, 1_000_000),
    default=200,
    show_default=True,
    metavar="N",
    help="The most matches that get a replay.",
)
@game_file_option
def command(folder: Path, out: Path, replays: int) -> None:
    """Write the web pages of the tournament in DIR as files, for a disk or any static host."""
    from arena.cli.console import say, show
    from arena.model.errors import writing
    from arena.results.record_file import as_results
    from arena.web.report import write_report

    with as_results(folder) as results, writing(out):
        extent = write_report(results, out, replays)
    if extent.replays < extent.matches:
        say(
            f"The report has replays of {extent.replays:,} of the {extent.matches:,} matches. "
            "For more, raise --replays."
        )
    show(str(out / "index.html"))
