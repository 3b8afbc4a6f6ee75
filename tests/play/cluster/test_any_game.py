"""A game in one file travels to a Dask worker, which has no copy of it."""

import shutil

from tests.contests.test_any_game import LOOKER
from tests.game_files import CLIMB
from tests.harness import arena, games_played


def test_a_cluster_plays_the_file_as_this_machine_does(dask, tmp_path):
    dask.worker()
    shutil.copy(CLIMB, tmp_path)
    (tmp_path / "looker.py").write_text(LOOKER)
    line = "run --game climb.py --bot looker.py --bot random --seed 1 --out"
    arena(line, "there", "--scheduler", dask.address, cwd=tmp_path)
    arena(line, "here", "--workers", "1", cwd=tmp_path)
    assert [record["forfeits"] for record in games_played(tmp_path / "there")] == [[]] * 4
    assert games_played(tmp_path / "there") == games_played(tmp_path / "here")
