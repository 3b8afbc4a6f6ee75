"""The pages keep an entrant's versions apart."""

import re

from arena.contests import rulings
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
