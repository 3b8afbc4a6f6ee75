"""Forfeits that the organiser has since removed the cause of, by a limit or a package."""

import os
import re
from collections.abc import Collection
from importlib import invalidate_caches
from importlib.util import find_spec

from arena.model.events import Listener, Note
from arena.model.settings import Limits
from arena.model.text import counted
from arena.results.store import Store, StoredMatch, StoreWriter

# By limit, what a forfeit's reason, its detail or the bot's output says when that was the cause.
_SIGNS = {
    "memory_mb": r"\Amemory:|\Abenched:.*(?i:memory| MB)",
    "processes": "processes and threads|(start new|create native) thread|temporarily unavailable",
    "disk_mb": "limit on disk space|No space left on device|File too large",
    "start": r"\A\w+:.*(say Hello|not ready) within",
    "decision": r"\A\w+:.*the limit with no clock",
}
_MISSING_MODULE = re.compile(r"(?:No module named|cannot import name \S+ from) '(\w+)")


def excuse(store: StoreWriter, limits: Limits, names: Collection[str], on_event: Listener) -> None:
    """Set those of the named bots aside. Call it while the store has the last run's limits."""
    for name, matches in _excused(store, limits, names).items():
        store.set_aside(matches, "a limit was raised or a package installed")
        forfeits = counted(len(matches), "forfeit")
        on_event(Note(f"{name} now has the limit or package that it lacked: {forfeits} set aside."))


def _excused(store: Store, limits: Limits, names: Collection[str]) -> dict[str, list[StoredMatch]]:
    before = Limits(**({} if store.is_new else store.tournament.limits))  # type: ignore[arg-type]
    raised = {key for key in _SIGNS if getattr(limits, key) > getattr(before, key)}
    if before.memory_for_all and not limits.memory_for_all:
        raised.add("memory_mb")
    invalidate_caches()
    found: dict[str, list[StoredMatch]] = {}
    benched = []
    for match in store.matches(forfeits=True, set_aside=False):
        if not raised and "crash" not in match.reasons and "benched" not in match.reasons:
            continue
        output = store.output(match)
        for forfeit in store.record(match).forfeits:
            bot = match.bots[forfeit.seat]
            text = f"{forfeit.reason}: {forfeit.detail}\n{output.get(forfeit.seat, '')}"
            if bot not in names or forfeit.reason in ("resigned", "illegal", "absent"):
                continue
            if any(re.search(_SIGNS[key], text) for key in raised) or any(
                _installed_since(module, match.played_at)
                for module in _MISSING_MODULE.findall(text)
            ):
                found.setdefault(bot, []).append(match)
            elif forfeit.reason == "benched":
                benched.append((bot, match))
    for bot, match in benched:  # It was not asked to play these because of the others.
        if bot in found:
            found[bot].append(match)
    return found


def _installed_since(module: str, time: int) -> bool:
    """Not just whether it is there, or a bot could have any lost match replayed by naming one."""
    try:
        spec = find_spec(module)
    except ValueError:
        return False
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    place = next((place for place in places if place and os.path.exists(place)), None)
    return place is not None and os.stat(place).st_ctime >= time
