from pathlib import Path

import click


@click.command("invite")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--roster",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Invite everyone in this CSV's column `name`.",
)
@click.option("--renew", is_flag=True, help="Give known names new keys, and end their old ones.")
@click.option(
    "--open/--close",
    "opens",
    default=None,
    help="Print a link with which anybody may choose a name and join; or end all such links.",
)
@click.option("--url", help="The ladder's address for the links. The default is its last address.")
def command(
    folder: Path,
    names: tuple[str, ...],
    roster: Path | None,
    renew: bool,
    opens: bool | None,
    url: str | None,
) -> None:
    """Add entrants to the ladder in DIR, whether or not it is running.

    It prints a CSV of name, key and link. Keys are not stored, so they can't be shown again. A name
    that already has a key is passed over, unless you give --renew.
    """
    import csv
    import shlex
    import sys

    from arena.cli.console import say, show
    from arena.config.roster import read_roster
    from arena.ladder import keys
    from arena.ladder.config import SITE_ADDRESS
    from arena.model.text import listed
    from arena.results.leaderboard.files import defused
    from arena.results.store.schema import DATABASE

    if url is not None and not SITE_ADDRESS.fullmatch(url):
        raise click.BadParameter("give one such as https://ladder.example.org", param_hint="--url")
    if bool(names or roster) == (opens is not None) or (renew and opens is not None):
        raise click.UsageError("Give NAME or --roster; or else one of --open and --close.")
    if opens is False:
        ended = "Nobody else can join" if keys.close_links(folder) else "No link was open"
        show(f"{ended}. Those who have joined keep their keys.")
        return
    is_new = not (folder / DATABASE).exists()
    if opens:
        invitations, known = keys.Invited([keys.open_link(folder, url)], [])
    else:
        everyone = [*names, *(read_roster(roster).names if roster else ())]
        invitations, known = keys.invite(folder, everyone, url, renew=renew)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(keys.Invitation._fields)
    table.writerows((defused(name), key, link) for name, key, link in invitations)
    if is_new:
        start = f"arena ladder --out {shlex.quote(str(folder))}"
        say(f"{folder} is a new ladder; start it with `{start}`.")
    if known and renew:
        say(f"Renewed, so their old keys and sign-ins have ended: {listed(known)}.")
    elif known:
        say(f"Passed over, since they have keys already: {listed(known)}. --renew gives new ones.")
