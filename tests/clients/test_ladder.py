"""Each starter that a ladder hands out is accepted by it, under the default settings."""

import pytest

from arena.ladder.keys import open_link
from support.ladder.stage import running, write_rules


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    write_rules(folder := tmp_path_factory.mktemp("ladder"))
    with running(folder) as ladder:
        ladder.client.timeout = 1200
        yield ladder


def test_a_starter_is_accepted_as_it_is_and_plays(ladder, starter, language):
    starter(language)  # Its libraries are then in this machine's caches.
    key = ladder.join(open_link(ladder.out).key, language).json()["key"]
    zipped = ladder.get(f"api/starters/{language}.zip")
    assert zipped.status_code == 200, zipped.text + ladder.stderr
    verdict = ladder.verdict(key, ladder.send(key, zipped.content), seconds=1200)
    assert verdict["state"] == "accepted", verdict["report"]
    assert ladder.wait_for_matches(language, 4)["forfeits"] == 0
