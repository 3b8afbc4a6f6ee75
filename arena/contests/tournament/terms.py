"""The terms of a tournament: those that a later run may change, and those that it may not."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, replace

from arena.model.errors import InputError
from arena.model.events import Listener, Note
from arena.model.kind import DUEL
from arena.model.settings import Settings
from arena.model.text import counted
from arena.pairing import PAIRINGS
from arena.results.store import DuelTerms, StoreWriter, Tournament
from arena.results.store.rows import SEED_BITS
from arena.results.store.writer import Change
from referee.clock import format_time_control
from referee.registry import game_version, load_game


def agreed_terms(
    settings: Settings, store: StoreWriter, duel: DuelTerms | None = None
) -> Tournament:
    """What to store for this run. Refuses a change that would mix unlike matches."""
    before = None if store.is_new else store.tournament
    kind = (DUEL if duel else settings.kind).name
    if before and before.kind != kind:
        raise InputError(
            f"{store.folder} holds a {before.kind} ({before.name}), not a {kind}; "
            "choose another --out, or pass --fresh to move it aside"
        )
    changed = [
        game
        for game in settings.games
        if before and game in before.games and store.game_version(game)[0] != game_version(game)
    ]
    if changed and store.is_frozen:
        raise InputError(
            f"{store.folder} is frozen, and the file of {changed[0]} has changed. Put the earlier "
            "file back, or run `arena freeze --undo` to play its matches again"
        )
    if before:  # A changed game starts anew, so its options may change with it.
        before = replace(
            before,
            options={g: o for g, o in before.options.items() if g not in changed}
            | {g: o for g, o in settings.options.items() if g in changed},
        )
    seed = settings.seed
    if seed is None:
        seed = before.seed if before else secrets.randbits(SEED_BITS)
    asked = Tournament(
        name=settings.name,
        games=list(dict.fromkeys([*(before.games if before else ()), *settings.games])),
        options=(before.options if before else {}) | settings.options,
        pairing=settings.pairing,
        rounds=settings.rounds,
        time=format_time_control(settings.time),
        clock=settings.clock,
        seed=seed,
        opening=settings.opening,
        book=[list(opening) for opening in settings.book],
        rating=settings.rating,
        anchor=settings.anchor,
        matches=settings.matches,
        kind=kind,
        duel=duel,
        seats={game: settings.rules(game).seats for game in settings.games},
        seed_was_drawn=before.seed_was_drawn if before else settings.seed is None,
        publish_errors=settings.publish_errors,
        publish_notes=settings.publish_notes,
        baselines=before.baselines if before and store.is_frozen else _baselines(settings, before),
        limits=asdict(settings.limits),
    )
    if before and (differences := list(_differences(before, asked, settings))):
        fresh = "" if settings.kind.commands else " pass --fresh to move it aside,"
        raise InputError(
            f"{store.folder} holds a {kind} with other settings:\n"
            + "".join(f"  {difference}\n" for difference in differences)
            + f"Change them back to resume it,{fresh} or use another --out."
        )
    return asked


def save_terms(terms: Tournament, store: StoreWriter, on_event: Listener) -> None:
    """Store them, and set aside the matches of each game whose file has changed."""
    with store.transaction():
        store.save_tournament(terms)
        for game in terms.seats:
            if change := store.enter_game(game, game_version(game), terms.options.get(game, {})):
                on_event(Note(change_in_words(game, change)))


def change_in_words(name: str, change: Change) -> str:
    back = f", and {change.restored:,} of this version's restored" if change.restored else ""
    return f"{name} has changed: {counted(change.set_aside, 'match')} set aside{back}."


def _baselines(settings: Settings, before: Tournament | None) -> dict[str, str]:
    """One that is no longer entered still takes no rank."""
    known = (before.baselines if before else {}) | {e.name: e.baseline for e in settings.entrants}
    return {name: baseline for name, baseline in known.items() if baseline}


def _differences(before: Tournament, asked: Tournament, settings: Settings) -> Iterator[str]:
    fixed = ["time", "clock", "pairing", "opening"]
    if before.pairing in PAIRINGS and PAIRINGS[before.pairing].is_bracket:
        fixed.append("rounds")  # the length of a tie
    for key in fixed:
        if getattr(before, key) != getattr(asked, key):
            yield f"{key} was {getattr(before, key)}, and is now {getattr(asked, key)}"
    if before.book != asked.book:
        yield f"the book had {counted(len(before.book), 'opening')}, and is now different"
    if before.seed != asked.seed:
        # A drawn seed is a secret for as long as the contest lasts.
        was = "drawn at random" if before.seed_was_drawn else before.seed
        yield f"seed was {was}, and is now {asked.seed}"
    for game in settings.games:
        if game in before.games:
            old = load_game(game, before.options.get(game)).options
            new = load_game(game, settings.options.get(game)).options
            for name in old:
                if old[name] != new[name]:
                    was, now = json.dumps(old[name]), json.dumps(new[name])
                    yield f"options.{game}.{name} was {was}, and is now {now}"
