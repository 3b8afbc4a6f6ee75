"""One line of the benchmark's table."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    target: float
    at_least: bool
    """Whether the target is a floor or a ceiling."""
    detail: str
    """The raw measurements behind the value."""

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target
