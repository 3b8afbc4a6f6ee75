"""`arena accept`: a ruling that one hand-in plays for an entrant, and its undoing."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from arena.bots.prepare import prepare
from arena.bots.saved import how_saved, save
from arena.config.specs import hand_in_entrant
from arena.contests import rulings
from arena.course.attempts import Attempt
from arena.course.inbox import attempts_in
from arena.course.students import student_named
from arena.course.tables import CourseTables, Origin
from arena.model.errors import InputError
from arena.model.settings import Defaults, LeftOut, Limits
from arena.model.text import counted, printable
from arena.results.store import ORGANISER, Store, StoreWriter


def accept(folder: Path, who: str, file: Path, reason: str, sandbox: bool | None) -> list[str]:
    """`file` is a path, or a name in the download. Nothing changes unless it can be built."""
    reason = rulings.given(reason)
    with rulings.ruling(folder, "accept", is_alone=True) as store:
        tables, (name, _) = CourseTables(store), student_named(store, who)
        before = next((one for one in store.entrants() if one.name == name), None)
        if before and (before.withdrawn or name in store.erased()):
            raise InputError(f"{name} is withdrawn or erased, and can't play")
        how = how_saved(folder, name, before.version) if before else {}
        if how and not how["submission"]:
            raise InputError(f"{name} is not a hand-in; change it in the tournament file")
        settings = tables.settings()
        keys = settings.get("defaults", {}).items()
        defaults = Defaults(**{key: tuple(v) if type(v) is list else v for key, v in keys})  # type: ignore[arg-type]
        attempt = _attempt(file, settings.get("submissions"))
        entrant = hand_in_entrant(name, attempt.source, defaults, sandbox)
        # A frozen folder would otherwise lose a clock of its own.
        entrant = replace(entrant, time=how.get("time"))
        ready = prepare(entrant, folder, Limits(**store.tournament.limits))  # type: ignore[arg-type]
        save(ready, folder)

        faults = store.left_out()
        settled = [one for one in faults if name == one.name or one.file == attempt.label]
        tables.accept(
            name,
            ready.version,
            {
                "version": before.version if before else "",
                "left_out": before.left_out if before else True,
                "faults": list(map(asdict, settled)),
                "origin": before and tables.origins().get((name, before.version)),
            },
        )
        remark = "accepted by a ruling"
        tables.save_origin(name, ready.version, Origin(attempt.label, attempt.late, remark))
        store.set_left_out(one for one in faults if one not in settled)
        store.note("accept", name, f"{reason} ({attempt.label})")
        done = _enter(store, name, ready.version, is_left_out=False)
    return [f"{attempt.label} plays for {name}{done}. The next `arena run` plays its matches."]


def restore(folder: Path, subjects: Sequence[str], reason: str) -> list[str]:
    """Undoes `accept` for each entrant that is not withdrawn, and other rulings for the rest."""
    accepted = {}
    with Store.open(folder, ORGANISER) as store:
        undoable = CourseTables(store).accepted().keys()
        withdrawn = {one.name for one in store.entrants() if one.withdrawn}
        for subject in subjects:
            with suppress(InputError):
                if (name := student_named(store, subject)[0]) in undoable and name not in withdrawn:
                    accepted[subject] = name
    others = [subject for subject in subjects if subject not in accepted]
    if not accepted:
        return rulings.restore(folder, others, reason)
    with rulings.ruling(folder, "restore", is_alone=True) as store:
        done = [_undo(store, name, reason) for name in dict.fromkeys(accepted.values())]
        return done + rulings.restore_in(store, others, reason)


def _undo(store: StoreWriter, name: str, reason: str) -> str:
    tables = CourseTables(store)
    before = tables.undo_accept(name)
    if before["origin"]:
        tables.save_origin(name, before["version"], Origin(*before["origin"]))
    store.set_left_out([*store.left_out(), *(LeftOut(**one) for one in before["faults"])])
    store.note("restore", name, printable(reason))
    done = _enter(store, name, before["version"], before["left_out"])
    return f"The accepted hand-in no longer plays for {name}{done}."


def _enter(store: StoreWriter, name: str, version: str, is_left_out: bool) -> str:
    """Changes one entrant alone. Returns the end of a sentence on what that did to its matches."""
    stored = store.entrants()
    versions = {one.name: one.version for one in stored} | {name: version}
    left_out = {one.name for one in stored if one.left_out} - {name}
    own = {one.name for one in stored if one.is_own}
    changes = store.enter(
        list(versions.items()), left_out | {name} if is_left_out else left_out, own
    )
    if (change := changes.get(name)) is None:
        return ""
    return f": {counted(change.set_aside, 'match')} set aside, and {change.restored:,} restored"


def _attempt(file: Path, submissions: str | None) -> Attempt:
    """A file of a site's stands for the whole attempt that it is part of."""
    if os.path.lexists(file):
        path = Path(os.path.abspath(file))
        is_in_inbox = submissions and path.parent.resolve() == Path(submissions).resolve()
        if not is_in_inbox:
            return Attempt({path.name: path}, source=path)
    if submissions and os.path.exists(submissions):
        for attempt in attempts_in(Path(submissions)):
            names = [attempt.label, *(path.name for path in attempt.files.values())]
            if file.name in names or file.parts[:1] in [(name,) for name in names]:
                return attempt
    raise InputError(f"{file} does not exist, and is not in {submissions or 'an inbox'}")
