"""Lets a bot use asyncio, whether or not the code that calls it is in an event loop."""

import asyncio
import weakref
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from inspect import isawaitable
from typing import Any, TypeVar

Argument = TypeVar("Argument")
Result = TypeVar("Result")


def new_fast_loop() -> asyncio.AbstractEventLoop:
    try:
        from uvloop import new_event_loop
    except ImportError:
        return asyncio.new_event_loop()
    return new_event_loop()


def outside_any_loop(function: Callable[[Argument], Result], argument: Argument) -> Result:
    """Call it with this thread's event loop set aside, so that it can run a loop of its own.

    Another thread would cost time on every move, and would not get Ctrl-C or a bot's alarms.
    The underscored functions are those that asyncio exports for authors of event loops.
    """
    loop = asyncio._get_running_loop()
    if loop is None:
        return function(argument)
    task = asyncio.current_task(loop)
    if task:
        asyncio._leave_task(loop, task)
    asyncio._set_running_loop(None)
    try:
        return function(argument)
    finally:
        asyncio._set_running_loop(loop)
        if task:
            asyncio._enter_task(loop, task)


class Waiter:
    """Runs a bot's coroutines, all in one loop, so that its connections last from turn to turn."""

    def result(self, value: Any) -> Any:
        """What a method returned, once it is done if the method is `async`."""
        if value is None or not isawaitable(value):
            return value
        return self._loop.run_until_complete(value)

    def together(self, work: Sequence[Awaitable[None]]) -> None:
        async def gather() -> None:
            await asyncio.gather(*work)

        self._loop.run_until_complete(gather())

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        weakref.finalize(self, loop.close)
        return loop
