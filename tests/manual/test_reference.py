"""The pages that are written from the code."""

import pytest

from arena.config.keys import CORE_KEYS, TOP_KEYS
from arena.course.config import COURSE_KEYS
from arena.model.kind import KINDS
from support.manual import PAGES, generated
from support.manual.tournament_keys import SECTIONS
from tests.manual.pages import page


@pytest.mark.parametrize("name", PAGES)
def test_the_committed_page_is_what_the_code_says(name):
    assert page(name) == generated(name), "run `make docs`, or `python -m support.manual`"


def test_each_key_that_the_core_lets_through_is_described_by_its_package():
    assert {*CORE_KEYS, *COURSE_KEYS, *KINDS} == set(TOP_KEYS)
    assert [kind for kind in KINDS if f"`[{kind}]`" not in SECTIONS] == []
