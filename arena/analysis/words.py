"""An analysis as plain text. Actions are numbered from 1, as by `arena show`."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.analysis.mistakes import MISTAKE, Costly, deciding
from arena.bots.saved import how_saved, saved_files
from arena.model.columns import table_lines
from arena.results.show import verdict
from arena.results.store import Store, StoredMatch
from arena.results.store.analyses import Analysis, Judged
from arenabot.builtin import NAMES
from referee.registry import game_files


def match_lines(match: StoredMatch, analysis: Analysis) -> Iterator[str]:
    result = verdict(match.bots, match.ranks)
    yield f"Match {match.name}: {match.game}, {' v '.join(match.bots)}: {result}"
    yield f"Judged at level {analysis.level}. A value is the bot's expected score before it acts.\n"
    rows = [
        (
            f"{one.index + 1}.",
            match.bots[one.seat],
            one.action,
            f"{one.value:.0%}",
            *((f"{one.loss:.0%}", one.best) if round(one.loss, 2) else ("", "")),
            "mistake" if one.loss >= MISTAKE else "",
        )
        for one in analysis.decisions
    ]
    heads = ("move", "bot", "action", "value", "loss", "better", "")
    yield from table_lines([heads, *rows], text=(1, 2, 5, 6))
    if not (found := deciding(analysis.decisions, match.ranks)):
        yield "\nNo single mistake was found that decided the result."
        return
    yield "\nWhat decided the result:"
    yield from (f"  {one.index + 1}. {_mistake(match, one)}" for one in found)


def bot_lines(bot: str, level: int, found: Sequence[tuple[Costly, str]]) -> Iterator[str]:
    """Each decision comes with its `debug_command`."""
    if not found:
        yield f"Level {level} found nothing better than what {bot} played. Forfeits are left out."
        return
    yield f"The costliest decisions of {bot}, judged at level {level}. Forfeits are left out."
    for (match, one), command in found:
        rivals = " and ".join(name for name in match.bots if name != bot)
        yield f"\nMatch {match.name}, {match.game} against {rivals}, move {one.index + 1}:"
        yield f"  {_mistake(match, one)}\n  {command}"


def debug_command(store: Store, folder: Path, costly: Costly) -> str:
    """It names the bot's files if the folder knows them, and otherwise says `BOT`."""
    match, one = costly
    name = match.bots[one.seat]
    played = store.folder, name, match.versions[one.seat] if match.versions else ""
    source = saved_files(*played) or how_saved(*played).get("source")
    bot = source or (name if name in NAMES else "BOT")
    words = ["arena", "debug", folder, match.name, bot, "--seat", one.seat, "--move", one.index]
    if file := game_files().get(match.game):
        words += ["--game", file.name]
    return shlex.join(map(str, words))


def _mistake(match: StoredMatch, one: Judged) -> str:
    return (
        f"{match.bots[one.seat]} played {one.action}, and its expected score fell from "
        f"{one.value:.0%} to {one.left:.0%}. Better was {one.best}"
    )
