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
@click.option("--url", help="The ladder's address for the links. The default is where it last ran.")
def command(folder: Path, names: tuple[str, ...], roster: Path | None, url: str | None) -> None:
    """Add entrants to the ladder in DIR, or renew their keys, whether or not it is running.

    It prints a CSV of name, key and link. Keys are not stored, so they can't be shown again.
    Renewing a key ends the old one, and signs its browsers out.
    """
    import csv
    import shlex
    import sys

    from arena.cli.console import say
    from arena.config.roster import read_roster
    from arena.ladder.config import SITE_ADDRESS
    from arena.ladder.keys import invite
    from arena.results.leaderboard.files import defused
    from arena.results.store.schema import DATABASE

    if url is not None and not SITE_ADDRESS.fullmatch(url):
        raise click.BadParameter("give one such as https://ladder.example.org", param_hint="--url")
    everyone = [*names, *(read_roster(roster).names if roster else ())]
    if not everyone:
        raise click.UsageError("Give a NAME, or --roster.")
    is_new = not (folder / DATABASE).exists()
    invitations = invite(folder, everyone, url)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(("name", "key", "link"))
    table.writerows((defused(name), key, link) for name, key, link, _ in invitations)
    if is_new:
        start = f"arena ladder --out {shlex.quote(str(folder))}"
        say(f"{folder} is a new ladder; start it with `{start}`.")
    if renewed := [invitation.name for invitation in invitations if invitation.renewed]:
        say(f"Renewed, so their old keys and sign-ins have ended: {', '.join(renewed)}")
