"""The leaderboard of a stored tournament."""

from dataclasses import replace
from typing import cast

from arena import pairing
from arena.model.events import Listener
from arena.rating import Method
from arena.results.leaderboard.board import Leaderboard, check_anchor
from arena.results.leaderboard.bracket import bracket_of, stored_bracket
from arena.results.leaderboard.swiss import swiss_scores
from arena.results.store import Store

_UNEQUAL = "Bots played most where their order was in doubt, so go by mu, not by points."


def leaderboard_of(
    store: Store,
    rating: Method | None = None,
    anchor: str | None = None,
    on_event: Listener = lambda event: None,
) -> Leaderboard:
    """The standings so far, by default with the tournament's own `rating` and `anchor`."""
    entrants = store.entrants()
    check_anchor(anchor, [entrant.name for entrant in entrants])
    if own := store.kind.leaderboard:
        leaderboard = cast(Leaderboard, own(store, rating, anchor))
    else:
        leaderboard = _rated(store, rating, anchor, on_event)
    withdrawals = sorted(
        f"{entrant.name} is withdrawn, and its matches don't count."
        for entrant in entrants
        if entrant.withdrawn is not None
    )
    *others, last = leaderboard.blocks
    notes = *last.notes, *withdrawals, *filter(None, [store.absences().words])
    return replace(leaderboard, blocks=(*others, replace(last, notes=notes)))


def _rated(
    store: Store, rating: Method | None, anchor: str | None, on_event: Listener
) -> Leaderboard:
    # This loads numpy and scipy, which nothing needs until now.
    from arena.results.leaderboard.standings import standings

    tournament = store.tournament
    brackets = {game: stored_bracket(store, game) for game in tournament.games}
    tallies = store.tallies()
    have_played = {bot for tally in tallies for bot in tally.result.bots}
    leaderboard = standings(
        tallies,
        store.results(),
        rating=rating or tournament.rating,
        games=tournament.games,
        entrants=have_played | {entrant.name for entrant in store.entrants() if entrant.is_playing},
        brackets={game: bracket.ranks() for game, bracket in brackets.items() if bracket},
        anchor=anchor or tournament.anchor,
        baselines=tournament.baselines,
        on_event=on_event,
    )
    adaptive = [_UNEQUAL] if pairing.PAIRINGS[tournament.pairing].takes_budget else []
    *others, last = (
        replace(block, bracket=bracket_of(store, block.game), swiss=swiss_scores(store, block.game))
        for block in leaderboard.blocks
    )
    return replace(leaderboard, blocks=(*others, replace(last, notes=(*last.notes, *adaptive))))
