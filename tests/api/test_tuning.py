import subprocess
import sys

import pytest

from tests.harness import ROOT


@pytest.mark.slow
def test_the_example_finds_the_planted_value():
    printed = subprocess.check_output([sys.executable, ROOT / "examples" / "tune.py"], text=True)
    assert float(printed.split()[-1]) == pytest.approx(0.3, abs=0.05)
