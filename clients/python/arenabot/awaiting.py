"""Lets a bot use asyncio, whether or not the code that calls it is in an event loop."""

import asyncio
import threading
import weakref
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from inspect import isawaitable
from typing import Any, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def new_fast_loop() -> asyncio.AbstractEventLoop:
    try:
        from uvloop import new_event_loop
    except ImportError:
        return asyncio.new_event_loop()
    return new_event_loop()


def outside_any_loop(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call it with this thread's event loop set aside, so that it can run a loop of its own.

    Another thread would cost time on every move, and would not get Ctrl-C or a bot's alarms.
    The underscored functions are those that asyncio exports for authors of event loops.
    """
    loop = asyncio._get_running_loop()
    if loop is None:
        return function(*arguments)
    task = asyncio.current_task(loop)
    if task:
        asyncio._leave_task(loop, task)
    asyncio._set_running_loop(None)
    try:
        return function(*arguments)
    finally:
        asyncio._set_running_loop(loop)
        if task:
            asyncio._enter_task(loop, task)


def awaited(value: Any) -> Any:
    """What a bot's method returned, once it is done if the method is `async`."""
    return _own.loop.run_until_complete(value) if isawaitable(value) else value


def await_together(work: Sequence[Awaitable[None]]) -> None:
    async def gather() -> None:
        await asyncio.gather(*work)

    awaited(gather())


class _OwnLoop(threading.local):
    """One loop runs all of a thread's bots, so that their connections last between turns."""

    @cached_property
    def loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        weakref.finalize(threading.current_thread(), loop.close)
        return loop


_own = _OwnLoop()
