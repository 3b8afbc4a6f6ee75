import os
import signal

import pytest

from arena.bots.prepare import require_sandbox
from arena.model.errors import InputError
from referee import registry

# A shell starts its background jobs with Ctrl-C ignored, and the programs under test would
# inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def sandbox():
    try:
        require_sandbox()
    except InputError as error:
        if os.environ.get("CI") == "true":
            pytest.fail(str(error))
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def forget_game_files():
    """A game's file that one test names would be among the games of the next."""
    yield
    registry._files.clear()
    registry._named.clear()
