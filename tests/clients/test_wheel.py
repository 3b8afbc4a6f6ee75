"""`arena new` where there is no checkout."""

import os
import subprocess
import sys
import zipfile

from tests.clients import kits
from tests.harness import ROOT, arena


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_a_wheel_writes_the_same_kits_as_a_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    installed = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-P", "-c", "import arena; print(arena.__file__)"]
    assert str(site) in subprocess.check_output(where, env=os.environ | installed, text=True)
    for language in kits.LANGUAGES:
        arena("new", language, tmp_path / "wheel" / language, env=installed)
        arena("new", language, tmp_path / "checkout" / language)
        arena("new --search", language, tmp_path / "wheel" / "search" / language, env=installed)
        arena("new --search", language, tmp_path / "checkout" / "search" / language)
    assert files_in(tmp_path / "wheel") == files_in(tmp_path / "checkout")
