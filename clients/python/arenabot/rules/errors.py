"""Why a call is refused."""

from grpc import StatusCode


class Refusal(Exception):
    """The caller's mistake. The text says what it was."""

    def __init__(self, text: str, code: StatusCode = StatusCode.INVALID_ARGUMENT) -> None:
        super().__init__(text)
        self.code = code
