"""A game's parameters, as options."""

import json
from contextlib import suppress
from math import isfinite
from typing import Any

from referee.options import MOST_LIMIT, Option, OptionError, OptionValue

# A record names its options, and opening one must not read the files that it names.
_PATHS = ("file", "filename", "_root")


class Parameter(Option):
    """It takes a value of its default's type, which OpenSpiel then judges."""

    @property
    def allowed(self) -> str:
        if type(self.default) is int:
            return f"a whole number from {self._range[0]:,} to {self._range[-1]:,}"
        return {bool: "true or false", float: "a number", str: "text"}[type(self.default)]

    @property
    def _range(self) -> range:
        """OpenSpiel may crash on a size or a count below 1, where the default is not one."""
        return range(min(int(self.default), 1), max(int(self.default), MOST_LIMIT) + 1)

    def _checked(self, value: object) -> OptionValue:
        kind = type(self.default)
        if isinstance(value, bool) == (kind is bool) and isinstance(value, OptionValue):
            with suppress(ValueError):
                # By way of text, as the command line and the protocol give a fraction.
                read: Any = value if kind is bool else kind(str(value))
                is_in_range = kind is not int or read in self._range
                if is_in_range and (kind is not float or isfinite(read)):
                    return read  # type: ignore[no-any-return]
        shown = json.dumps(value, default=str, ensure_ascii=False)
        raise OptionError(f"option {self.name} must be {self.allowed}, not {shown}")


def parameters_of(game: Any) -> tuple[Parameter, ...]:
    defaults = game.get_type().parameter_specification | game.get_parameters()
    return tuple(
        Parameter(name, default, "a parameter of OpenSpiel's")
        for name, default in sorted(defaults.items())
        if isinstance(default, OptionValue) and not name.endswith(_PATHS)
    )
