from pathlib import Path

import click

from arena.cli.sandbox import sandbox_option


@click.command("serve")
@click.argument("folder", metavar="[DIR]", default="results", type=click.Path(path_type=Path))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen at.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="With 0, any free port.",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="Another host name that visitors use, as behind a proxy. Repeatable.",
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="Offer this bot on the Play page: a file, folder, zip or command. Repeatable.",
)
@sandbox_option
def command(
    folder: Path,
    host: str,
    port: int,
    names: tuple[str, ...],
    bots: tuple[str, ...],
    sandbox: bool | None,
) -> None:
    """Watch the tournament in DIR (default: results) in a browser, and play against bots.

    The pages follow a running `arena run` by themselves. Playing needs no DIR.
    DIR may also be a .jsonl file of records.
    """
    from arena.cli.console import say, show, warn
    from arena.results.record_file import as_results
    from arena.web.server import serve

    def ready(address: str) -> None:
        show(address)
        say("Open that address in a browser. Ctrl-C stops the server.")

    with as_results(folder) as results:
        serve(results, host, port, names, ready, warn, bots, sandbox)
