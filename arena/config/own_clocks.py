"""A clock for one bot: `time` in its `[[bots]]`, or `--time-for NAME=TIME`."""

from collections.abc import Mapping
from dataclasses import replace

from arena.config.keys import Keys
from arena.config.names import name_key
from arena.model.settings import Settings
from referee.clock import format_time_control, parse_time_control
from referee.options import suggest


def own_time(text: object) -> str:
    """Its one spelling. Raises ValueError."""
    return format_time_control(parse_time_control(str(text)))


def with_own_clocks(settings: Settings, keys: Keys) -> Settings:
    """A bot whose clock is the contest's has none of its own, so that saying so changes nothing."""
    given = keys.flags.get("time_for", ())
    given = [given] if isinstance(given, str) else given
    pairs = given.items() if isinstance(given, Mapping) else [t.rpartition("=")[::2] for t in given]
    times = {name_key(entrant.name): entrant.time for entrant in settings.entrants}
    for name, text in pairs:
        if not name:
            raise keys.error("time_for", f"write NAME=TIME, as in mybot=5s+0.05s, not {text!r}")
        if name_key(name) not in times:
            names = [entrant.name for entrant in settings.entrants]
            raise keys.error("time_for", f"no bot is named {name!r}; {suggest(name, names)}")
        try:
            times[name_key(name)] = own_time(text)
        except ValueError as error:
            raise keys.error("time_for", str(error)) from None
    usual = format_time_control(settings.time)
    own = {name: time for name, time in times.items() if time != usual}
    entrants = tuple(replace(e, time=own.get(name_key(e.name))) for e in settings.entrants)
    return replace(settings, entrants=entrants)
