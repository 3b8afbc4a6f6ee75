"""What an entrant types at home: the commands that install the arena and try a bot with it."""

import json
import re
import shlex
from importlib.metadata import distribution

from arena.model.settings import Settings
from referee.registry import game_box, game_files, load_view

# A host with a public kind of name, and no room for a user, a password, a port or a query.
_REPOSITORY = re.compile(
    r"https://([a-z0-9-]+\.)+(?!(local|localhost|internal|lan|arpa)/)[a-z]+(/[\w.~-]+)+/?", re.ASCII
)


def install_command() -> str | None:
    """For the very commit that the ladder runs, if pip took that from a repository on the web."""
    origin = json.loads(distribution("pyramid-arena").read_text("direct_url.json") or "{}")
    source = origin.get("vcs_info", {})
    if source.get("vcs") != "git" or not _REPOSITORY.fullmatch(origin["url"]):
        return None
    return shlex.join(["pip", "install", f"git+{origin['url']}@{source['commit_id']}"])


def files_of(settings: Settings) -> dict[str, str]:
    """By game in one file, the name that it is downloaded under. Its own is a path, and private."""
    return {game: f"{game}.py" for game in settings.games if game in game_files()}


def check_command(settings: Settings) -> str:
    """The ladder's address follows it. No file is run unless the entrant names it."""
    files = files_of(settings)
    games = [f"--game {files.get(game, game)}" for game in settings.games] if files else []
    return " ".join(["arena check mybot", *games, "--contest"])


def match_command(settings: Settings) -> str:
    game = settings.games[0]
    view = load_view(game, tuple(settings.options.get(game, {}).items()))
    rival = "random" if view.no_lookahead else "greedy"
    named, seats = files_of(settings).get(game, game), game_box(game).rules.seats
    if seats == 2:
        return f"arena duel {named} mybot {rival}"
    return f"arena run --game {named} --bot mybot" + f" --bot {rival}" * (seats - 1)
