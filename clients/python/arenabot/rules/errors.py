"""Why a call is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from grpc import StatusCode


class Refusal(Exception):
    """The caller's mistake. The text says what it was."""

    def __init__(self, text: str, code: StatusCode = StatusCode.INVALID_ARGUMENT) -> None:
        super().__init__(text)
        self.code = code


@contextmanager
def refusing_impossible_states() -> Iterator[None]:
    """The rules trust their states, and an observation that was made up can give an unsound one."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(
            f"the rules can't go on from this state ({type(error).__name__}: {error}). It seems to "
            "come from an observation that no match could reach"
        ) from error
