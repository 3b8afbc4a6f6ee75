"""What an author should change, for each way of failing."""

from contextlib import suppress

from arena.bots.prepare import source_of
from arena.check.trial import Trial
from arena.model.errors import InputError
from arena.model.settings import Entrant
from arena.play.host.diagnosis import Diagnosis

_EXAMPLES = 5
_FIRST_DECISIONS = 2

_FLUSH = "Flush standard output after every line: an answer that waits in a buffer never arrives."
_MANAGE_TIME = (
    "Read the clock in every prompt (`turn.time_left` in Python), and stop thinking after about a "
    "twentieth of it. Do slow setup before the match begins. That time is off the clock."
)
_BY_REASON = {
    "crash": "Fix the error. A bot that crashes or exits during a match forfeits it.",
    "disconnect": "Keep the stream open, in both directions, until the referee ends it.",
    "memory": "Use less memory, or ask the organiser to raise `memory_mb`.",
    "protocol": (
        "Send Hello once, one Ready for each MatchStart, and one Reply for each Prompt, with its "
        "match_id and prompt_id. The kits that `arena new` writes do this for you."
    ),
}


def for_build(entrant: Entrant) -> str:
    if (entrant.command and not entrant.build) or not _can_be_read(entrant):
        return "Fix the problem above, and check again."
    advice = "Check that `build` and `command` in its bot.toml work when run in the bot's folder."
    if entrant.sandboxed:
        advice += " The sandbox has no network, and sees none of your files outside that folder."
    return advice


def _can_be_read(entrant: Entrant) -> bool:
    with suppress(InputError, OSError), source_of(entrant, None):
        return True
    return False


def for_handshake(entrant: Entrant, failure: Diagnosis) -> str:
    if entrant.protocol == "stdio":
        return "Check that `command` in its bot.toml starts the program, in the bot's folder."
    if failure.forfeit.reason in ("memory", "protocol"):
        return _BY_REASON[failure.forfeit.reason]
    return (
        "If its output ends in an error, fix that first. A Python bot must end with `run(MyBot)`. "
        'A program that only reads and prints lines needs protocol = "stdio" in its bot.toml. Any '
        "other must connect to ARENA_ADDRESS and send Hello with ARENA_TOKEN."
    )


def for_match(entrant: Entrant, trial: Trial, failure: Diagnosis) -> str:
    reason = failure.forfeit.reason
    if reason == "timeout":
        return _for_timeout(entrant, failure)
    advice = _for_illegal(entrant, trial) if reason == "illegal" else _BY_REASON[reason]
    at_once = failure.started and len(trial.charges) <= _FIRST_DECISIONS
    if at_once and reason in ("illegal", "crash") and entrant.games is None:
        advice += " If it doesn't play this game, list its games as `games` in a bot.toml."
    return advice


def for_next_match(failure: Diagnosis) -> str:
    if not failure.started:
        return (
            "One process plays many matches. When one ends, wait for the next, and exit only when "
            "the referee ends the stream."
        )
    return (
        "A new process played the same match properly, so it probably keeps something from one "
        "match to the next, such as a global or a class variable. Start each match afresh."
    )


def for_unclaimed(game: str) -> str:
    return f'Add "{game}" to `games` in its bot.toml, or remove that line to play every game.'


def for_exit(entrant: Entrant) -> str:
    end = "its input ends" if entrant.protocol == "stdio" else "the referee ends the stream"
    return f"When {end}, stop any threads of its own and exit with status 0."


def _for_illegal(entrant: Entrant, trial: Trial) -> str:
    advice = "Answer with a legal action, spelt exactly"
    if trial.offered:
        more = ", ..." if len(trial.offered) > _EXAMPLES else ""
        advice += f" (here: {', '.join(trial.offered[:_EXAMPLES])}{more})"
    advice += f". `arena games {trial.game.id}` gives the notation."
    if entrant.protocol == "stdio":
        advice += " Print everything else to standard error."
    return advice


def _for_timeout(entrant: Entrant, failure: Diagnosis) -> str:
    if not failure.started:
        pair = "`start` with `ready`" if entrant.protocol == "stdio" else "MatchStart with Ready"
        advice = f"Answer each {pair}, and shorten what it does before a match."
    elif failure.hung:
        advice = f"Look for a loop that never ends, or a wait for input. {_MANAGE_TIME}"
    else:
        return _MANAGE_TIME
    return f"{_FLUSH} {advice}" if entrant.protocol == "stdio" else advice
