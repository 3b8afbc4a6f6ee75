"""The pages keep an entrant's versions apart, and forget one who is erased."""

import re

import pytest

from arena.contests import rulings
from arena.course.erase import erase
from arena.ladder import keys


def test_a_bots_public_page_is_of_the_version_that_plays(site):
    made_up = site.made_up
    made_up.upload({"ada": 25, "bo": 25})
    made_up.crashing.add("ada")
    made_up.meet("ada", "bo", times=2)
    made_up.crashing.clear()
    made_up.upload({"ada": 25})
    made_up.meet("ada", "bo")
    page, version = site.get("bots/ada.html").text, made_up.versions["ada"]
    assert "crash" not in page and "not counted" not in page
    assert page.count('class="id"') == 2
    assert made_up.store.time_used("ada", version) == {"ambush": (1, 1)}
    assert made_up.store.time_used("ada") == {"ambush": (3, 3)}


def test_one_upload_is_marked_as_playing_unless_its_entrant_is_withdrawn(site):
    def states():
        return re.findall(">(playing|replaced|withdrawn)<", site.get("me.html", key).text)

    for version in ("first", "second", "first"):
        site.made_up.upload({"ada": 25}, version)
    ((_, key, _),) = keys.invite(site.folder, ["ada"], renew=True).invitations
    assert states() == ["playing", "replaced", "replaced"]
    rulings.withdraw(site.folder, "ada", "why not")
    assert states() == ["withdrawn", "replaced", "replaced"]


def test_erasing_leaves_no_trace_and_the_rivals_ratings(site):
    site.made_up.upload({"Quincy": 30, "bo": 25, "cy": 20})
    for pair in (("Quincy", "bo"), ("Quincy", "cy"), ("bo", "cy")):
        site.made_up.meet(*pair, times=10)
    (invitation,) = keys.invite(site.folder, ["Quincy"], renew=True).invitations
    site.ask("POST", "api/sign-in", invitation.key)
    site.send(invitation.key, b"by Quincy", "Quincy.py")
    site.requests.challenge("bo", "Quincy", None)
    site.requests.challenge("Quincy", "cy", None)
    before = site.row("bo")

    erase(site.folder, "Quincy", confirm=print)
    assert site.get("api/matches").status_code == 401
    assert site.get("api/matches", invitation.key).status_code == 401
    assert site.row("bo")["matches"] == before["matches"]
    assert site.row("bo")["mu"] == pytest.approx(before["mu"], abs=0.5)
    for path in site.folder.rglob("*"):
        assert "Quincy" not in path.name and not (path.is_file() and b"Quincy" in path.read_bytes())
