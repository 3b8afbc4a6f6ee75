from pathlib import Path

import click

from arena.cli.options import game_file_option


@click.command("feedback")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    metavar="FOLDER",
    help="Where the entrants' folders go.",
)
@click.option(
    "--replays",
    type=click.IntRange(0, 1_000_000),
    default=100,
    show_default=True,
    metavar="N",
    help="The most replays for each entrant. Forfeits and losses come first.",
)
@game_file_option
def command(folder: Path, out: Path, replays: int) -> None:
    """Write a folder for each student or team: its standing, verdicts, logs, replays and hand-in.

    It holds nothing private of a rival's, and needs no server.
    """
    from arena.cli.console import show
    from arena.cli.progress import reporting
    from arena.course.feedback import write_feedback
    from arena.model.errors import writing
    from arena.model.text import counted

    with reporting() as (on_event, stop), writing(out):
        names = write_feedback(folder, out, replays, on_event, stop)
    show(f"Feedback for {counted(len(names), 'entrant')} is in {out / 'NAME' / 'index.html'}")
