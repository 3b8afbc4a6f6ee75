"""The games of a tournament, and their options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.keys import Keys
from arena.model.errors import InputError
from arena.model.settings import Entrant
from arena.model.tomlfile import TomlTable
from referee.options import OptionError, OptionValue, suggest
from referee.registry import UnknownGame, game_box, game_version, has_rules, load_view, named_game


def game_named(game: str | Path) -> str:
    """The id of the game that the user names. If that is a file, it is run."""
    try:
        return named_game(game)
    except UnknownGame as error:
        raise InputError(str(error)) from None


def read_games(keys: Keys) -> tuple[tuple[str, ...], dict[str, dict[str, OptionValue]]]:
    """The ids of the games that `keys` lists, each once; and the options of any game."""
    if not (listed := keys.texts("games")):
        raise keys.error("games", "names no game; `arena games` lists them")
    ids: dict[str, str] = {}
    versions: dict[str, tuple[str, str]] = {}
    for named in listed:
        game = ids[named] = _id_of(named, keys)
        first, version = versions.setdefault(game, (named, game_version(game)))
        if version != game_version(game):
            raise keys.error("games", f"{first} and {named} both have the id {game!r}")
    table = keys.table("options")
    asked = {ids.get(game, game): options for game, options in table.values.items()}
    if "games" in keys.flags and "options" not in keys.flags:
        # They may be for a game in one file that the flag has replaced.
        asked = {game: options for game, options in asked.items() if has_rules(game)}
    return tuple(versions), read_options(replace(table, values=asked))


def _id_of(game: str, keys: Keys) -> str:
    try:
        if "games" in keys.carried:  # results never have a file run
            return game_box(game).rules.id
        return named_game(game, Path() if "games" in keys.flags else keys.folder)
    except UnknownGame as error:
        raise keys.error("games", str(error)) from None


def lookahead_fault(entrant: Entrant, game: str, options: Mapping[str, OptionValue]) -> str:
    """Why a built-in would forfeit every match of this game, if it would."""
    if entrant.builtin in (None, "random"):
        return ""
    why = load_view(game, tuple(options.items())).no_lookahead
    return why and f"{entrant.builtin} needs to look ahead. {why}"


def read_options(options: TomlTable) -> dict[str, dict[str, OptionValue]]:
    """By game, the options that differ from their defaults."""
    changed: dict[str, dict[str, OptionValue]] = {}
    for game in options.values:
        try:
            rules = game_box(game).rules
            values = rules(options.table(game).values).options
        except (UnknownGame, OptionError) as error:
            raise options.error(game, str(error)) from None
        for option in rules.offered_options:
            if values[option.name] != option.default:
                changed.setdefault(game, {})[option.name] = values[option.name]
    return changed


def with_option_flags(
    options: Mapping[str, Mapping[str, object]], flags: Iterable[str], games: Sequence[str]
) -> dict[str, dict[str, OptionValue]]:
    """Each flag is `KEY=VALUE`, for all the games that have the option, or `GAME.KEY=VALUE`."""
    asked = {game: dict(options.get(game, {})) for game in games}
    offered = [(game, o.name) for game in games for o in game_box(game).rules.offered_options]
    for flag in flags:
        key, equals, text = (part.strip() for part in flag.partition("="))
        if not equals:
            raise InputError(f"--option: {flag!r} is not KEY=VALUE")
        name = key.rpartition(".")[2].lower().replace("-", "_")
        found = [g for g, n in offered if n == name and key.rpartition(".")[0] in ("", g)]
        if not found:
            known = suggest(key, dict.fromkeys(name for _, name in offered))
            raise InputError(f"--option: {' and '.join(games)}: no option {key!r}; {known}")
        for game in found:
            asked[game][name] = _option_value(text)
    return read_options(TomlTable(asked, "--option"))


def _option_value(text: str) -> OptionValue:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    return int(text) if text.isdecimal() and len(text) < 20 else text.strip("\"'")
