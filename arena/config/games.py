"""The games of a tournament, and their options."""

from collections.abc import Iterable

from arena.model.tomlfile import Table
from referee.options import OptionError, OptionValue
from referee.registry import UnknownGame, game_box


def known_games(table: Table, key: str = "games") -> tuple[str, ...]:
    """The games that `key` lists, each once."""
    games = table.texts(key)
    if not games:
        raise table.error(key, "names no game; `arena games` lists them")
    _check_known(table, key, games)
    return tuple(dict.fromkeys(games))


def read_options(options: Table) -> dict[str, dict[str, OptionValue]]:
    """By game, the options that differ from their defaults."""
    changed: dict[str, dict[str, OptionValue]] = {}
    for game in options.values:
        _check_known(options, game, [game])
        rules = game_box(game).rules
        try:
            values = rules(options.table(game).values).options
        except OptionError as error:
            raise options.error(game, str(error)) from None
        for option in rules.offered_options:
            if values[option.name] != option.default:
                changed.setdefault(game, {})[option.name] = values[option.name]
    return changed


def _check_known(table: Table, key: str, games: Iterable[str]) -> None:
    for game in games:
        try:
            game_box(game)
        except UnknownGame as error:
            raise table.error(key, str(error)) from None
