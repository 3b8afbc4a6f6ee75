import pytest

from tests.play.cluster.nodes import Dask


@pytest.fixture
def dask(tmp_path_factory):
    """A scheduler with no workers yet."""
    with Dask(tmp_path_factory.mktemp("dask")) as dask:
        yield dask
