"""A game's options: what it offers, and the check of what an organiser asks for."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

__all__ = ["Option", "OptionError", "OptionValue"]

OptionValue = bool | int | float | str

MOST_LIMIT = 10_000


class OptionError(ValueError):
    """An option is unknown, or its value is not allowed."""


@dataclass(frozen=True)
class Option:
    """A switch, a limit or a choice of words, according to the type of its default."""

    name: str
    default: OptionValue
    help: str
    choices: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if isinstance(self.default, bool):
            return "true or false"
        if isinstance(self.default, int):
            return f"a whole number from 1 to {MOST_LIMIT:,}"
        return " or ".join(f'"{choice}"' for choice in self.choices)

    def _checked(self, value: object) -> OptionValue:
        if type(value) is type(self.default):
            if isinstance(value, bool):
                return value
            if isinstance(value, int) and 1 <= value <= MOST_LIMIT:
                return value
            if isinstance(value, str) and value in self.choices:
                return value
        shown = json.dumps(value, default=str, ensure_ascii=False)
        raise OptionError(f"option {self.name} must be {self.allowed}, not {shown}")


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of an "unknown ..." message: the nearest known word, or else all of them."""
    words = list(known)
    if nearest := get_close_matches(word.lower(), words, n=1):
        return f"did you mean {nearest[0]!r}?"
    return "choose from " + ", ".join(words) if words else "there are none"


def resolve_options(
    game: str, offered: Sequence[Option], asked: Mapping[str, object]
) -> dict[str, OptionValue]:
    """Every offered option's value, with defaults for those not asked for."""
    names = [option.name for option in offered]
    for name in asked:
        if name not in names:
            raise OptionError(f"{game} has no option {name!r}; {suggest(name, names)}")
    return {
        option.name: option._checked(asked.get(option.name, option.default)) for option in offered
    }
