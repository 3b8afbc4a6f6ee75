import pytest

from tests.web.stage import fill, serving


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture(scope="session")
def matches(folder):
    return fill(folder)


@pytest.fixture(scope="session")
def server(folder, matches):
    with serving(folder, "--allow-host", "arena.example") as server:
        yield server
