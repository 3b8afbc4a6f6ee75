"""What a bot printed in a stored match, as text with a heading for each decision."""

from collections.abc import Iterator, Sequence

from arena.model.errors import InputError
from arena.results.store import Store, StoredMatch


def bots_shown(match: StoredMatch, bot: str | None) -> Sequence[str]:
    if bot is not None and bot not in match.bots:
        raise InputError(f"{bot} did not play in {match.name}: {' and '.join(match.bots)} did")
    return [bot] if bot else match.bots


def log_lines(store: Store, match: StoredMatch, bot: str) -> Iterator[str]:
    """Only this bot's own output and actions, so it may be given to the bot's owner."""
    seat, log = match.bots.index(bot), store.log(match, bot)
    yield f"== {bot} (seat {seat}) in match {match.name}"
    if log:
        actions, has_decided = store.record(match).actions, False
        for action, text in log:
            if action is None or action >= len(actions):
                yield f"-- {'after its last' if has_decided else 'before its first'} decision"
            else:
                has_decided = True
                yield f"-- {action + 1}. {actions[action][1]}"
            # The bar keeps a bot from writing headings of its own.
            yield from (f"| {line}" for line in text.splitlines())
    elif end := store.output(match).get(seat):
        yield "-- the end of its output when it failed"
        yield from (f"| {line}" for line in end.splitlines())
    elif log is None:
        yield "Nothing is kept: only a bot's latest logs are."
    else:
        yield "It printed nothing that reached the arena."
