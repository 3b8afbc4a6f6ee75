from pathlib import Path
from typing import Any

import click

from arena.cli.options import address_options, file_options, sandbox_option, time_option


@click.command("ladder")
@file_options
@address_options
@click.option(
    "--from",
    "earlier",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Begin a new season, with that ladder's entrants, keys and active versions.",
)
@time_option
@click.option("--bot", "bots", multiple=True, metavar="[NAME=]BOT", help="A house bot. Repeatable.")
@click.option("--workers", type=int, help="Referee processes. The default spares a core or more.")
@sandbox_option
def command(
    file: Path | None,
    out: Path,
    earlier: Path | None,
    host: str,
    port: int,
    names: tuple[str, ...],
    **flags: Any,
) -> None:
    """Start or resume a ladder. It takes uploads, plays matches and serves the pages.

    FILE is a tournament file. The bots that it lists are house bots. Flags override it. With no
    FILE, --game or --bot, the ladder reads tournament.toml. If there is no file at all, it uses
    its last settings. `arena invite` adds entrants.
    """
    import os
    import shlex
    from urllib.parse import urlsplit

    from arena.cli.console import say, show, warn
    from arena.cli.progress import reporting
    from arena.ladder.config import load_ladder
    from arena.ladder.run import run_ladder
    from arena.ladder.season import begin_season
    from arena.ladder.store.terms import kept_in
    from arena.web.server import listening

    if earlier:
        with reporting() as (on_event, _):
            begin_season(earlier, out, on_event)
    settings = load_ladder(file, kept_in(out), **flags)
    for warning in settings.warnings:
        warn(warning)
    names += (urlsplit(settings.url).hostname or "",) if settings.url else ()
    with listening(host, port, names) as site, reporting(line_seconds=60) as (on_event, stop):
        if site.is_public:
            warn("keys travel to this address in the clear; put a proxy with TLS in front of it.")

        def ready() -> None:
            show(site.url)
            invite = f"arena invite {shlex.quote(str(out))} NAME"
            say(f"The ladder is at {site.url}. Add entrants with `{invite}`.")

        run_ladder(settings, Path(os.path.abspath(out)), site, ready, on_event, stop)
    say("Stopped. Run the same command again to go on.")
    raise SystemExit(130)
