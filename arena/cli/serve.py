from pathlib import Path

import click

from arena.cli.options import address_options, game_file_option, sandbox_option


@click.command("serve")
@click.argument("folder", metavar="[DIR]", default="results", type=click.Path(path_type=Path))
@address_options
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help="Offer this bot on the Play page: a file, folder, zip or command. Repeatable.",
)
@game_file_option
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
