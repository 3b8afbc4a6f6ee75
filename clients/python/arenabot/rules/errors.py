"""Why a call is refused."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from grpc import StatusCode

from referee.box import CannotImagine
from referee.errors import BrokenGame

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Refusal(Exception):
    """The caller's mistake. The text says what it was."""

    def __init__(self, text: str, code: StatusCode = StatusCode.INVALID_ARGUMENT) -> None:
        super().__init__(text)
        self.code = code


def refusing_impossible_states(call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The rules trust their states, and an observation that was made up can give an unsound one."""

    @wraps(call)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return call(*args, **kwargs)
        except Refusal:
            raise
        except (BrokenGame, CannotImagine) as error:
            raise Refusal(str(error)) from error
        except Exception as error:
            raise Refusal(
                f"the rules can't go on from this state ({type(error).__name__}: {error}). It "
                "seems to come from an observation that no match could reach"
            ) from error

    return guarded
