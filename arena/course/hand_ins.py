"""Chooses the version that plays for each entrant who hands in: the latest that works."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from arena.bots.prepare import BotFault, content_hash
from arena.bots.saved import saved_entrant
from arena.check.sparring import Failure, try_bots
from arena.config.names import name_key
from arena.config.roster import Roster, without_ids
from arena.config.specs import hand_in_entrant
from arena.contests.tournament.field import Intake, ready_or_left_out, version_if_readable
from arena.course.inbox import Inbox
from arena.model.events import Listener, Note, Warn
from arena.model.settings import Entrant, LeftOut, Settings
from arena.model.text import counted, listed, printable
from arena.results.store import Store


class HandIns(Intake):
    """A version is tried in matches only if there is another to fall back on."""

    def __init__(self, inbox: Inbox, roster: Roster) -> None:
        self.inbox, self.roster, self._ids = inbox, roster.names, roster.ids

    def take_in(
        self, settings: Settings, withdrawn: set[str], store: Store, on_event: Listener
    ) -> tuple[list[Entrant], list[LeftOut]]:
        stored = {entrant.name: entrant.version for entrant in store.entrants()}
        forfeited = {bot for bot, reason, *_ in store.forfeits() if reason != "resigned"}
        left_out = [one for one in self.inbox.left_out if one.name not in withdrawn]
        taken = {name_key(entrant.name) for entrant in settings.entrants}
        names = [name for name in self.inbox.uploads if name not in withdrawn]
        names += {o.name for o in left_out if o.kind != "missing" and name_key(o.name) not in taken}
        choices = {name: self._versions(name, stored.get(name), settings, store) for name in names}
        failed: dict[str, list[tuple[Entrant, Failure]]] = {name: [] for name in names}
        playing: dict[str, Entrant] = {}

        def next_prepared(name: str) -> Entrant | None:
            for entrant in choices[name]:
                tried = ready_or_left_out(entrant, settings, store, on_event)
                if isinstance(tried, Entrant):
                    return tried
                left_out.append(self._of_file(tried, entrant))
            return None

        def needs_trial(bot: Entrant) -> bool:
            if bot.version == stored.get(bot.name):
                return bool(failed[bot.name]) and bot.name in forfeited
            return bot.name in stored or len(self.inbox.uploads[bot.name]) > 1

        while prepared := list(filter(None, map(next_prepared, names))):
            if doubtful := list(filter(needs_trial, prepared)):
                on_event(Note(f"Trying {counted(len(doubtful), 'version')} against random"))
            failures = try_bots(doubtful, settings, on_event)
            names = [bot.name for bot in doubtful if bot.name in failures]
            for bot in prepared:
                if bot.name in failures:
                    failed[bot.name].append((bot, failures[bot.name]))
                else:
                    playing[bot.name] = bot
        for name, attempts in failed.items():
            if name in playing:
                left_out += [self._of_file(_failed(bot, why), bot) for bot, why in attempts]
            elif attempts:  # None is better, so the latest plays, as an only version would.
                playing[name] = attempts[0][0]
        self._remark(list(playing.values()), store, on_event)
        left_out = [replace(one, still_playing=one.name in playing) for one in left_out]
        return list(playing.values()), left_out

    def _versions(
        self, name: str, last_played: str | None, settings: Settings, store: Store
    ) -> Iterator[Entrant]:
        """The latest first. What last played comes next, unless it is one of the uploads."""
        paths = self.inbox.uploads.get(name, ())
        uploads = [hand_in_entrant(name, p, settings.defaults, settings.sandbox) for p in paths]
        yield from uploads[:1]
        if last_played and all(
            version_if_readable(u, store.folder) != last_played for u in uploads
        ):
            with suppress(BotFault):
                if (saved := saved_entrant(store.folder, name, last_played)).submission:
                    yield replace(saved, sandbox=settings.sandbox)
        yield from uploads[1:]

    def _of_file(self, fault: LeftOut, entrant: Entrant) -> LeftOut:
        file = printable(entrant.source.name if entrant.source else "")
        return replace(fault, file=file, cause=without_ids(fault.cause, self._ids))

    def _remark(self, playing: list[Entrant], store: Store, on_event: Listener) -> None:
        alike = defaultdict(list)
        for bot in playing:
            paths = self.inbox.uploads.get(bot.name, [])
            earlier = paths[paths.index(bot.source) + 1 :] if bot.source in paths else paths[1:]
            if earlier and bot.source:
                latest = bot.source.name if bot.source in paths else "the version that last played"
                on_event(Note(f"{bot.name}: {latest} replaces {listed([p.name for p in earlier])}"))
            with suppress(BotFault):
                alike[content_hash(bot, store.folder)].append(bot.name)
        for names in alike.values():
            if len(names) > 1:
                on_event(Warn(f"{listed(names, len(names))} have handed in identical bots"))


def _failed(bot: Entrant, failure: Failure) -> LeftOut:
    game, forfeit = next(iter(failure.forfeits.items()))
    cause = f"forfeited a trial match of {game} ({forfeit.reason})"
    detail = printable(f"{cause}: {forfeit.detail}\n{failure.output}".rstrip())
    return LeftOut(name=bot.name, kind="broken", cause=cause, detail=detail)
