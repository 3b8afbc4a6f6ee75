"""The chance that each bot is stronger than each other, worked out a row at a time."""

from collections.abc import Iterator, Mapping, Sequence

from arena.rating.truncation import Floats


class Chances(Mapping[str, Mapping[str, float]]):
    """Reads like nested dicts, which for thousands of bots would be slow to build and large."""

    def __init__(self, matrix: Floats, bots: Sequence[str], order: Sequence[str]) -> None:
        """`matrix` is by `bots`; `order` lists the same bots as they are to be shown."""
        places = {bot: place for place, bot in enumerate(bots)}
        self._matrix = matrix
        self._places = {bot: places[bot] for bot in order}

    def __getitem__(self, bot: str) -> dict[str, float]:
        row = self._matrix[self._places[bot], list(self._places.values())].round(6).tolist()
        chances = dict(zip(self._places, row, strict=True))
        del chances[bot]
        return chances

    def __contains__(self, bot: object) -> bool:
        return bot in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def of(self, bot: str, other: str) -> float:
        return round(float(self._matrix[self._places[bot], self._places[other]]), 6)
