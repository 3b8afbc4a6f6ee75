"""The certificates and the configuration of docs/guides/other-machines.md, as they stand there."""

import re
import shutil
import subprocess

import pytest

from tests.harness import arena, records
from tests.manual.pages import page
from tests.play.cluster.nodes import Dask

PAGE = page("other-machines.md")
LINE = "run --game ambush --bot random --bot random --rounds 1 --scheduler"


def secured(folder):
    """The environment in which Dask uses a new certificate."""
    folder.mkdir()
    (command,) = re.findall(r"```sh\n(openssl [^`]*arena-cluster.*?)```", PAGE, re.DOTALL)
    subprocess.run(["sh", "-ec", command], cwd=folder, check=True, capture_output=True)
    (configuration,) = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (folder / "arena.yaml").write_text(configuration.replace("/home/arena/tls", str(folder)))
    return {"DASK_CONFIG": str(folder)}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_only_the_holder_of_the_key_can_play(tmp_path):
    ours, theirs = secured(tmp_path / "ours"), secured(tmp_path / "theirs")
    with Dask(tmp_path, "tls", ours) as dask:
        assert dask.address.startswith("tls://")
        dask.worker()
        refusal = arena(LINE, dask.address, cwd=tmp_path, env=theirs, status=1).stderr
        assert "can't reach a Dask scheduler" in refusal
        assert "certificate verify failed" in refusal
        assert "Traceback" not in refusal
        arena(LINE, dask.address, cwd=tmp_path, env=ours)
    assert [record["forfeits"] for record in records(tmp_path / "results")] == [[]] * 2
