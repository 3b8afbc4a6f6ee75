"""An organiser's rulings. They delete nothing, and a run that is going on heeds them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from arena.contests.folder import publish
from arena.model.errors import InputError
from arena.model.text import counted, printable
from arena.results.store import Store, StoredMatch, StoreWriter
from arena.results.store.folder import is_locked, locked
from arena.results.store.rows import VOID
from referee.options import suggest

_LONGEST_REASON = 2000


def void(folder: Path, ids: Sequence[str], reason: str) -> list[str]:
    """All of these matches, or none. Each function here returns what it did, as sentences."""
    with ruling(folder, "void") as store:
        return _void(store, list(dict.fromkeys(map(store.find, ids))), reason)


def void_bot(folder: Path, bot: str, forfeits: bool, reason: str) -> list[str]:
    """All the bot's matches that are not set aside, or only those that it forfeited."""
    with ruling(folder, "void") as store:
        store.entrant(bot)
        if not (matches := list(store.matches(bot=bot, forfeits=forfeits, set_aside=False))):
            raise InputError(f"{bot} has no {'forfeit' if forfeits else 'match'} to void")
        return _void(store, matches, reason)


def _void(store: StoreWriter, matches: list[StoredMatch], reason: str) -> list[str]:
    for match in matches:
        if why := store.why_set_aside(match):
            raise InputError(f"match {match.id} is already set aside: {why}")
        store.void(match, given(reason))
    done = [f"{_named(match)} is void." for match in matches]
    if not store.kind.is_endless:
        done[-1] += f" {_player(store)} replays {'it' if len(done) == 1 else 'them'}."
    return done


def withdraw(folder: Path, bot: str, reason: str) -> list[str]:
    with ruling(folder, "withdraw") as store:
        if store.entrant(bot).withdrawn is not None:
            why = [r.reason for r in store.rulings() if (r.kind, r.subject) == ("withdraw", bot)]
            raise InputError(f"{bot} is already withdrawn: {why[-1]}")
        matches = store.withdraw(bot, given(reason))
        return [f"{bot} is withdrawn: {counted(matches, 'match')} set aside."]


def restore(folder: Path, subjects: Sequence[str], reason: str = "") -> list[str]:
    """Undo `withdraw` for each entrant's name, and `void` for each match's id; or nothing."""
    with ruling(folder, "restore") as store:
        return restore_in(store, subjects, reason)


def restore_in(store: StoreWriter, subjects: Sequence[str], reason: str) -> list[str]:
    withdrawn = {entrant.name: entrant.withdrawn for entrant in store.entrants()}
    ids = [subject for subject in subjects if subject not in withdrawn]
    matches = dict.fromkeys(_void_playing(store, one, list(withdrawn)) for one in ids)
    done = []
    # Entrants first, since a withdrawn one would keep its void matches aside.
    for bot in dict.fromkeys(subject for subject in subjects if subject in withdrawn):
        if withdrawn[bot] is None:
            raise InputError(f"{bot} is not withdrawn")
        back = counted(store.readmit(bot, _checked(reason)), "match")
        done.append(f"{bot} is restored, with {back}. {_player(store)} plays any it lacks.")
    for match in matches:
        replay = next((one for one in store.playings(match.id) if not one.set_aside), None)
        store.unvoid(match, _checked(reason))
        if why := store.find(match.playing).set_aside:
            done.append(f"{_named(match)} is no longer void, but stays aside: {why}.")
        else:
            instead = f", in place of its replay {replay.playing}" if replay else ""
            done.append(f"{_named(match)} counts again{instead}.")
    return done


def freeze(folder: Path, *, undo: bool = False) -> list[str]:
    with ruling(folder, "freeze") as store:
        if store.is_frozen == undo:
            store.freeze(not undo)
        if store.kind.takes_uploads:
            in_time = "It takes no more uploads. Those that it has taken still get their verdict."
            return [f"{folder} is not frozen." if undo else f"{folder} is frozen. {in_time}"]
        if undo:
            return [f"{folder} is not frozen: the next run takes the bots as they then are."]
        entrants = counted(sum(entrant.is_playing for entrant in store.entrants()), "entrant")
        return [f"{folder} is frozen, with {entrants}. No run adds, drops or changes one."]


@contextmanager
def ruling(folder: Path, command: str, is_alone: bool = False) -> Iterator[StoreWriter]:
    """`is_alone` is for a ruling that a run could not heed while it goes on."""
    Store.open(folder).close()  # or a mistyped folder would be created
    lock = locked(folder, Store.kind_in(folder).command) if is_alone else nullcontext()
    with lock, StoreWriter.open(folder, command=command) as store:
        with store.transaction():
            yield store
        seen = store.revision()
        publish(store)
        if store.revision() != seen and not is_locked(folder):
            publish(store)  # a run has just ended, and we may have overwritten its standings


def _void_playing(store: Store, subject: str, entrants: list[str]) -> StoredMatch:
    """The playing that `subject` names, or its match's latest that is void."""
    try:
        match = store.find(subject)
    except InputError as error:
        raise InputError(f"{error}. Nor is it an entrant; {suggest(subject, entrants)}") from None
    playings = [match] if "-" in subject else store.playings(match.id)
    if void := [playing for playing in playings if playing.set_aside == VOID]:
        return void[-1]
    why = f", but set aside: {match.set_aside}" if match.set_aside else ""
    raise InputError(f"match {match.name} is not void{why}")


def given(reason: str) -> str:
    if not reason.strip():
        raise InputError("--reason: is empty; say why you made this ruling")
    return _checked(reason)


def _checked(reason: str) -> str:
    """It is stored once for each match that it concerns."""
    if len(reason) > _LONGEST_REASON:
        raise InputError(f"--reason: is longer than the limit of {_LONGEST_REASON:,} characters")
    return printable(reason)


def _named(match: StoredMatch) -> str:
    return f"Match {match.id} ({match.game}, {' v '.join(match.bots)})"


def _player(store: Store) -> str:
    if is_locked(store.folder):
        return "The run that is going on"
    return f"The next `arena {store.kind.command}`"
