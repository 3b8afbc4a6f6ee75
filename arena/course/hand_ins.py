"""Chooses the version that plays for each entrant who hands in: the latest that works."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from arena.bots.prepare import BotFault, prepare, version_of
from arena.bots.saved import saved_entrant
from arena.contests.tournament.trials import Failure, try_bots
from arena.course.roster import without_ids
from arena.model.events import Listener, Note
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import counted, printable
from arena.results.store import Store


class HandIns:
    """A version is tried in matches only if there is another to fall back on."""

    def __init__(
        self, settings: Settings, games: set[str], store: Store, on_event: Listener
    ) -> None:
        self._settings, self._games, self._on_event = settings, games, on_event
        self._folder = store.folder
        self._stored = {entrant.name: entrant.version for entrant in store.entrants()}
        self._forfeited = {bot for bot, reason, *_ in store.forfeits() if reason != "resigned"}
        self.playing: dict[str, Entrant] = {}
        self.left_out: list[LeftOut] = []

    def choose(self, latest: list[Entrant], without_upload: list[str]) -> None:
        """`without_upload` names those whose files in the inbox can't be bots at all."""
        choices = {entrant.name: chain([entrant], self._fallbacks(entrant)) for entrant in latest}
        choices |= {name: chain(self._last_played(name)) for name in without_upload}
        failed: dict[str, list[tuple[Entrant, Failure]]] = {name: [] for name in choices}
        names = list(choices)
        while names:
            prepared = [ready for name in names if (ready := self._next_prepared(choices[name]))]
            doubtful = [bot for bot in prepared if self._needs_trial(bot, bool(failed[bot.name]))]
            if doubtful:
                self._on_event(Note(f"Trying {counted(len(doubtful), 'version')} against random"))
            failures = try_bots(doubtful, self._settings, self._on_event)
            names = [bot.name for bot in doubtful if bot.name in failures]
            for bot in prepared:
                if bot.name in failures:
                    failed[bot.name].append((bot, failures[bot.name]))
                else:
                    self.playing[bot.name] = bot
        for name, attempts in failed.items():
            if name in self.playing:
                self.left_out += [self._failed(bot, failure) for bot, failure in attempts]
            elif attempts:  # None is better, so the latest plays, as an only version would.
                self.playing[name] = attempts[0][0]

    def _fallbacks(self, latest: Entrant) -> Iterator[Entrant]:
        """What last played comes before the earlier uploads, unless it is one of them."""
        paths = self._settings.earlier_uploads.get(latest.name, ())
        earlier = [replace(latest, source=path) for path in paths]
        versions = [version_if_readable(upload, self._folder) for upload in (latest, *earlier)]
        if self._stored.get(latest.name) not in versions:
            yield from self._last_played(latest.name)
        yield from earlier

    def _last_played(self, name: str) -> Iterator[Entrant]:
        if name in self._stored:
            with suppress(BotFault):
                saved = saved_entrant(self._folder, name, self._stored[name])
                if saved.submission:
                    yield replace(saved, sandboxed=self._settings.sandbox)

    def _next_prepared(self, choices: Iterator[Entrant]) -> Entrant | None:
        for entrant in choices:
            self._on_event(Note(f"Preparing {entrant.name}"))
            try:
                ready = prepare(entrant, self._folder, self._settings.limits)
            except BotFault as fault:
                self.left_out.append(self._left_out(entrant, "broken", fault.cause, str(fault)))
                continue
            if any(map(ready.plays, self._games)):
                return ready
            cause = plays_other_games(ready)
            self.left_out.append(self._left_out(entrant, "games", cause, cause))
        return None

    def _needs_trial(self, bot: Entrant, a_later_one_failed: bool) -> bool:
        if bot.version == self._stored.get(bot.name):
            return a_later_one_failed and bot.name in self._forfeited
        has_fallback = bot.name in self._settings.earlier_uploads or bot.name in self._stored
        return a_later_one_failed or has_fallback

    def _failed(self, bot: Entrant, failure: Failure) -> LeftOut:
        game, forfeit = next(iter(failure.forfeits.items()))
        cause = f"forfeited a trial match of {game} ({forfeit.reason})"
        detail = f"{cause}: {forfeit.detail}\n{failure.output}".rstrip()
        return self._left_out(bot, "broken", cause, printable(detail))

    def _left_out(self, entrant: Entrant, kind: str, cause: str, detail: str) -> LeftOut:
        ids, file = self._settings.roster_ids, entrant.source.name if entrant.source else ""
        public = without_ids(cause, ids) if ids else cause
        return LeftOut(
            name=entrant.name, kind=kind, cause=public, file=printable(file), detail=detail
        )


def plays_other_games(entrant: Entrant) -> str:
    return f"plays none of the games, only {', '.join(sorted(entrant.games or ()))}"


def version_if_readable(entrant: Entrant, folder: Path) -> str:
    try:
        return version_of(entrant, folder)
    except BotFault:
        return ""
