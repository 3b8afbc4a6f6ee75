import os

import pytest

from arena.bots.prepare import require_sandbox
from arena.model.errors import InputError


@pytest.fixture
def sandbox():
    try:
        require_sandbox()
    except InputError as error:
        if os.environ.get("CI") == "true":
            pytest.fail(str(error))
        pytest.skip(str(error))
