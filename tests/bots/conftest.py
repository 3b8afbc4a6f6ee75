import socket
import tempfile
from pathlib import Path

import pytest

from tests.bots.host import Host


@pytest.fixture(params=["plain", "sandboxed"])
def sandboxed(request):
    if request.param == "sandboxed":
        request.getfixturevalue("sandbox")
    return request.param == "sandboxed"


@pytest.fixture
def host(tmp_path):
    # A socket's path must be short, which tmp_path may not be.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as referee:
        referee.bind(f"{folder}/referee.sock")
        referee.listen()
        referee.settimeout(30)
        yield Host(tmp_path, Path(folder, "referee.sock"), referee)
