"""Chooses what plays for each entrant: its latest attempt that can be built and started."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from arena.bots.prepare import BotFault
from arena.bots.saved import saved_entrant
from arena.check.trial import Enough, Trial
from arena.check.under_test import BotUnderTest
from arena.config.specs import hand_in_entrant
from arena.contests.tournament.field import Field, Intake, ready_or_left_out, version_if_readable
from arena.course.entries import Entries
from arena.course.likeness import who_plays_alike
from arena.course.tables import CourseTables, Origin
from arena.model.events import Listener, Note, Warn
from arena.model.settings import DEFAULT_TIME, Entrant, LeftOut, Settings
from arena.model.text import listed, printable
from arena.play.host.diagnosis import Diagnosis
from arena.play.host.match_host import hosting
from arena.results.store import Store, StoreWriter
from arenabot.awaiting import outside_any_loop

_STARTS = 2
"""A busy machine may spoil one start, which must not bring back an earlier draft."""


class HandIns(Intake):
    def __init__(self, entries: Entries, stored_settings: Mapping[str, object]) -> None:
        super().__init__()
        self.entries = entries
        self._stored_settings = stored_settings

    def take_in(
        self, settings: Settings, withdrawn: set[str], store: StoreWriter, on_event: Listener
    ) -> tuple[list[Entrant], list[LeftOut]]:
        entries, tables = self.entries, CourseTables(store)
        with store.transaction():
            tables.save_students(entries.students)
            tables.save_names(entries.names)
            tables.save_settings(self._stored_settings)
        chooser = _Chooser(entries, settings, store, on_event)
        with_faults = (one.name for one in entries.left_out if one.kind in ("broken", "not a bot"))
        names = dict.fromkeys([*entries.uploads, *chooser.accepted, *with_faults])
        chosen = {name: chooser.choose(name) for name in names if name not in withdrawn}
        playing = {name: one for name, one in chosen.items() if one}
        with store.transaction():
            for name, (bot, origin) in playing.items():
                tables.save_origin(name, bot.version, origin)
                if person := entries.real_names.get(name):
                    self.remarks[name].append(f"is {person}: {origin.file}")
                self.remarks[name] += filter(None, [origin.remark])
        settled = {playing[name][1].file for name in chooser.accepted if name in playing}
        left_out = [
            replace(one, still_playing=one.name in playing)
            for one in (*entries.left_out, *chooser.left_out)
            if one.name not in withdrawn and one.file not in settled
            if one.name not in chooser.accepted or one.name not in playing
        ]
        return [bot for bot, _ in playing.values()], left_out

    def entered(
        self, field: Field, settings: Settings, store: StoreWriter, on_event: Listener
    ) -> None:
        if store.is_frozen:
            for ignored in self._ignored(settings, store):
                on_event(Warn(f"{store.folder} is frozen, so this run ignores {ignored}"))
        began = time.monotonic()
        alike = who_plays_alike(field.ready, settings, store, on_event)
        self.seconds = time.monotonic() - began
        with store.transaction():
            CourseTables(store).save_alike(alike)
        for name, others in alike.items():
            self.remarks[name] += [f"plays the same as {other}" for other in others]
            on_event(Warn(f"{self.entries.described(name)} plays the same as {listed(others)}"))

    def _ignored(self, settings: Settings, store: Store) -> Iterator[str]:
        playing = {one.name: one.version for one in store.entrants() if not one.left_out}
        clocks = {one.name: one.time for one in settings.entrants}
        for name, attempts in self.entries.uploads.items():
            for attempt in attempts:
                bot = hand_in_entrant(name, attempt.source, settings.defaults)
                bot = replace(bot, time=clocks.get(name))
                if version_if_readable(bot, store.folder) == playing.get(name):
                    break
                yield f"{attempt.label}, from {self.entries.described(name)}"
        for one in (one for one in self.entries.left_out if one.file):
            yield f"{one.file}, from {self.entries.described(one.name)}"


class _Chooser:
    def __init__(
        self, entries: Entries, settings: Settings, store: Store, on_event: Listener
    ) -> None:
        self._entries, self._settings = entries, settings
        self._store, self._on_event = store, on_event
        self._stored = {entrant.name: entrant.version for entrant in store.entrants()}
        self._ambiguous = {one.name for one in entries.left_out if one.kind == "ambiguous"}
        self._origins = CourseTables(store).origins()
        self._clocks = {one.name: one.time for one in settings.entrants}
        self.accepted = CourseTables(store).accepted()
        self.left_out: list[LeftOut] = []

    def choose(self, name: str) -> tuple[Entrant, Origin] | None:
        choices, first = list(self._choices(name)), None
        passed_over: list[LeftOut] = []
        for number, (bot, origin) in enumerate(choices):
            ready = ready_or_left_out(bot, self._settings, self._store, self._on_event)
            if isinstance(ready, LeftOut):
                fault = ready
            elif not (failure := self._failure_to_start(ready, is_only=len(choices) == 1)):
                self.left_out += passed_over
                self._say_what_it_replaces(name, [other for _, other in choices[number:]])
                return ready, self._with_remark(name, origin, passed_over)
            else:
                first = first or (ready, self._with_remark(name, origin, passed_over), number)
                cause = printable(f"can't be started: {failure.forfeit.detail}")
                detail = printable(f"{cause}\n{failure.output}".rstrip())
                fault = LeftOut(name=name, kind="broken", cause=cause, detail=detail)
            person = self._entries.real_names.get(name, "")
            passed_over.append(replace(fault, file=origin.file, person=person))
        # None can be started, so the latest plays and forfeits, as an only attempt would.
        self.left_out += passed_over[: first[2]] if first else passed_over
        return first[:2] if first else None

    def _failure_to_start(self, ready: Entrant, is_only: bool) -> Diagnosis | None:
        """What was chosen in an earlier run stands, so a busy machine can't change it."""
        is_settled = is_only or ready.version == self._stored.get(ready.name)
        return None if is_settled else _start(ready, self._settings)

    def _choices(self, name: str) -> Iterator[tuple[Entrant, Origin]]:
        """The latest first. What last played comes next, unless it is one of the uploads."""
        if name in self.accepted:
            yield from self._saved(name, self.accepted[name])
            return
        settings, attempts = self._settings, self._entries.uploads.get(name, [])
        uploads = [
            (
                self._as_asked(hand_in_entrant(name, one.source, settings.defaults)),
                Origin(one.label, one.late),
            )
            for one in attempts
        ]
        yield from uploads[:1]
        versions = (version_if_readable(bot, self._store.folder) for bot, _ in uploads)
        last = self._stored.get(name)
        if last and last not in versions and name not in self._ambiguous:
            yield from self._saved(name, last)
        yield from uploads[1:]

    def _saved(self, name: str, version: str) -> Iterator[tuple[Entrant, Origin]]:
        with suppress(BotFault):
            if (saved := saved_entrant(self._store.folder, name, version)).submission:
                origin = self._origins.get((name, version), Origin())
                yield self._as_asked(saved), origin

    def _as_asked(self, bot: Entrant) -> Entrant:
        return replace(bot, sandbox=self._settings.sandbox, time=self._clocks.get(bot.name))

    def _with_remark(self, name: str, origin: Origin, passed_over: list[LeftOut]) -> Origin:
        if name in self.accepted:
            return origin
        later = [*self._entries.later.get(name, ()), *(one.file for one in passed_over)]
        remark = f"an earlier hand-in plays, in place of {listed(later)}" if later else ""
        return origin._replace(remark=remark)

    def _say_what_it_replaces(self, name: str, origins: list[Origin]) -> None:
        playing, *earlier = (origin.file or "the version that last played" for origin in origins)
        if earlier := [file for file in earlier if file != playing]:
            described = self._entries.described(name)
            self._on_event(Note(f"{described}: {playing} replaces {listed(earlier)}"))


def _start(bot: Entrant, settings: Settings) -> Diagnosis | None:
    """Why it can't get ready for a match, if it can't. How it then plays is its own affair."""
    id = next(filter(bot.plays, settings.games), settings.games[0])
    game = settings.rules(id)

    def trial() -> Trial:
        return Trial(game, settings.time or DEFAULT_TIME, 0, 0, Enough(0))

    async def started() -> Diagnosis | None:
        async with hosting(settings.limits) as host:
            tested = BotUnderTest(bot, host)
            for _ in range(_STARTS):
                failure = (await tested.play(trial, 0)).failure
                if failure is None or failure.started:
                    return None
            return failure

    return outside_any_loop(asyncio.run, started())
