import shutil
from functools import cache
from pathlib import Path

import pytest

from arena.bots.starters.starter import FILES_TO_EDIT
from tests.clients import kits


def pytest_itemcollected(item):
    # Any test may be the first to need a compiler.
    item.add_marker(pytest.mark.timeout(3000))


@pytest.fixture(params=kits.LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """By language, the folder of a built starter bot."""

    @cache
    def made(language):
        folder = kits.new(language, tmp_path_factory.mktemp("my bots") / language)
        kits.build(folder)
        return folder

    return made


@pytest.fixture(scope="session")
def probe(starter, tmp_path_factory):
    """By language, a starter whose author's file has been replaced by the one in probes/."""

    @cache
    def made(language):
        folder = tmp_path_factory.mktemp("probes") / language
        shutil.copytree(starter(language), folder, symlinks=True)
        edited = folder / FILES_TO_EDIT[language]
        shutil.copyfile(Path(__file__).parent / "probes" / edited.name, edited)
        kits.build(folder)
        return folder

    return made
