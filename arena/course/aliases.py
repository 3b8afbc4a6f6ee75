"""Public names for those whose own names are not for the public."""

import secrets
from collections.abc import Container

from arena.config.roster import words_of

# No colours, trees or birds, which are also people's names.
_FIRST = (
    *("agile", "brisk", "calm", "clever", "daring", "eager", "gentle", "jolly"),
    *("keen", "lively", "nimble", "patient", "quiet", "steady", "tidy", "witty"),
)
_SECOND = (
    *("alpaca", "beaver", "bison", "cheetah", "dolphin", "gazelle", "gecko", "ibex"),
    *("koala", "lemur", "llama", "marmot", "narwhal", "otter", "tapir", "walrus"),
)


def new_alias(taken: Container[str]) -> str:
    """Drawn at random, so that nothing leads back from it: not even the seed, once published."""
    while True:
        alias = f"{secrets.choice(_FIRST)}-{secrets.choice(_SECOND)}-{10 + secrets.randbelow(90)}"
        if alias not in taken:
            return alias


def person_key(name: str, id: str) -> str:
    """Tells a person from run to run, however a spreadsheet has spelt their id."""
    return " ".join(words_of(id.removeprefix("Participant ") or name)) or name
