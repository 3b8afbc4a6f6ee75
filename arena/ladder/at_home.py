"""What an entrant types at home to try a bot."""

from arena.model.settings import Settings
from referee.registry import game_box, game_files, load_view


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
