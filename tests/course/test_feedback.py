"""Whom feedback is addressed to, and that it is small enough to send."""

import shutil
from pathlib import Path

import pytest

from arena import run_tournament
from arena.course import feedback
from arena.model.events import Stop
from tests.course.downloads import canvas, nth, write_course
from tests.course.test_grades import ASH, OTHER_SAM, OUT, SAM, grades, run, upload


def write_feedback():
    feedback.write_feedback(OUT, Path("feedback"), 100, lambda event: None, Stop())


def test_replays_are_left_off_once_the_zipped_folder_is_full(monkeypatch):
    monkeypatch.setattr(feedback, "MOST_ZIPPED_BYTES", 140_000)
    run_tournament(games=["ambush"], bots=["a=random", "b=random"], rounds=10, workers=1, out=OUT)
    write_feedback()
    assert Path(shutil.make_archive("a", "zip", "feedback/a")).stat().st_size < 140_000
    page, replays = (
        Path("feedback/a/index.html").read_text("utf-8"),
        [*Path().glob("*/a/matches/*")],
    )
    assert 0 < len(replays) == page.count(">Watch<") < 20
    assert "left off" in page


@pytest.mark.slow
def test_a_student_s_folder_has_their_alias_and_nobody_else_s_name():
    write_course(canvas, [ASH, SAM, OTHER_SAM], [upload(ASH, 0, nth(1)), upload(SAM, 0, nth(2))])
    run()
    write_feedback()
    homes = {home.name: home for home in Path("feedback").iterdir()}
    assert homes.keys() == {"Aldergrove, Ashlyn", "Lee, Sam (410399)", "Lee, Sam (410411)"}
    sams = "".join(page.read_text("utf-8") for page in homes["Lee, Sam (410399)"].rglob("*.html"))
    assert f"plays as <b><bdi>{grades()['410399']['entrant']}" in sams
    assert "aldergrove" not in sams.lower() and "410177" not in sams
