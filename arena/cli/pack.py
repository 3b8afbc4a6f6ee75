"""`arena pack`: the zip to hand in."""

from pathlib import Path

import click

from arena.cli.options import trial_options


@click.command("pack")
@click.argument("bot")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="bot.zip",
    show_default=True,
    metavar="FILE.zip",
    help="The zip to write.",
)
@click.option("--python", metavar="3.N", help="The organiser's Python. The default is this one.")
@click.option(
    "--processor",
    type=click.Choice(["x86_64", "aarch64"]),
    help="The organiser's processor. The default is this one on Linux, and x86_64 elsewhere.",
)
@trial_options
def command(
    bot: str,
    out: Path,
    games: tuple[str, ...],
    python: str | None,
    processor: str | None,
    sandbox: bool | None,
) -> None:
    """Zip a bot with its dependencies, and try the zip as the organiser will.

    The dependencies come from requirements.txt, package.json, go.mod, Cargo.toml or pom.xml. They
    go into a copy of the bot. The zip is then built and checked in the sandbox. The exit status is
    1 if that fails.

    A BOT is a folder, a zip, a tar or a source file.
    """
    from arena.cli.console import show
    from arena.cli.progress import reporting
    from arena.model.errors import writing
    from arena.pack import Target, pack_bot, sandbox_for, try_zip

    target, sandbox = Target(python, processor), sandbox_for(bot, sandbox)
    with reporting() as (on_event, _), writing(out):
        pack_bot(bot, out, target, on_event, sandbox)
    show(f"Wrote {out} ({out.stat().st_size / 2**20:.1f} MB)")
    with reporting() as (on_event, _):
        passed = try_zip(out, games, target, show, on_event, sandbox)
    raise SystemExit(0 if passed else 1)
