"""Whether one name could pass for another, by Unicode's table of confusable characters."""

import re
import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

from arena.config.names import name_key

# Letters and marks that draw nothing: the grapheme joiner, fillers, selectors, blank Braille.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def is_blank(name: str) -> bool:
    return not _shape(name)


def look_alike(one: str, other: str) -> bool:
    """Whether they look the same as they are, in small letters or in capitals."""
    return any(a == b for a, b in zip(_shapes(one), _shapes(other), strict=True))


def could_pass_for(one: str, other: str) -> bool:
    """Wider than `look_alike`, for a name that a stranger chose: `AIice` passes for `alice`."""
    return not _folded_shapes(one).isdisjoint(_folded_shapes(other))


@lru_cache(maxsize=4096)
def _shapes(name: str) -> tuple[str, ...]:
    return _shape(name), _shape(name_key(name)), _shape(name_key(name).upper())


@lru_cache(maxsize=4096)
def _folded_shapes(name: str) -> frozenset[str]:
    return frozenset(_shape(shape.casefold()) for shape in _shapes(name))


def _shape(name: str) -> str:
    letters = _BLANK.sub("", unicodedata.normalize("NFKD", name))
    shape = "".join(_prototype(one) for one in letters if unicodedata.category(one) != "Cf")
    return " ".join(unicodedata.normalize("NFD", shape).split())


@cache
def _prototype(letter: str) -> str:
    """The table pairs each character with its prototype both ways, so that has the most pairs."""

    def pairs(text: str) -> list[str]:
        # Right-to-left letters stand between marks of direction there.
        found = confusables_data.get(text) or confusables_data.get(f"\u200e{text}\u200e", ())
        return [pair["c"].strip("\u200e") for pair in found]

    return max([letter, *pairs(letter)], key=lambda text: (len(pairs(text)), len(text), text))
