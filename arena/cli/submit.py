import click


@click.command("submit")
@click.argument("bot")
@click.option("--to", "address", required=True, metavar="URL", help="The ladder's address.")
def command(bot: str, address: str) -> None:
    """Upload a bot to a ladder with the key in ARENA_KEY, and wait for the verdict.

    A BOT is a folder, an archive or one source file. The exit status is 0 if it is accepted, and 1
    if it is refused.
    """
    import os
    from pathlib import Path

    from arena.cli.console import say, show
    from arena.cli.progress import reporting
    from arena.ladder.submit import hand_in, site_of, submit
    from arena.model.errors import InputError
    from arena.model.temporary import TemporaryFolder

    # Taken out of the environment, so that nothing that packing runs can see it.
    key, site = os.environ.pop("ARENA_KEY", "").strip(), site_of(address)
    if not (key and key.isascii() and key.isprintable()):
        raise InputError("set ARENA_KEY to the key that the ladder's organiser gave you")
    with (
        TemporaryFolder() as scratch,
        reporting(winds_down=False) as (on_event, _),
    ):
        is_accepted, report = submit(hand_in(bot, Path(scratch)), site, key, on_event)
    show(report)
    if not is_accepted:
        say("Refused. The version that was playing, if any, plays on.")
        raise SystemExit(1)
    say(f"Accepted. Follow it at {site}me.html")
