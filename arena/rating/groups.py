"""Finds the groups of bots that no chain of matches links."""

from collections.abc import Iterable, Mapping


def groups(opponents: Mapping[str, Iterable[str]]) -> list[list[str]]:
    """The bots, split into groups that never met, given whom each has played. All is sorted."""
    unseen = set(opponents)
    found = []
    for bot in sorted(opponents):
        if bot not in unseen:
            continue
        unseen.remove(bot)
        group = [bot]
        for member in group:  # grows as it is walked
            met = unseen.intersection(opponents[member])
            unseen -= met
            group.extend(met)
        found.append(sorted(group))
    return found
