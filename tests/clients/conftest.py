import shutil
from functools import cache
from pathlib import Path

import pytest

from arena.bots.starters.starter import FILES_TO_EDIT
from tests.clients import kits
from tests.harness import ROOT


def pytest_itemcollected(item):
    # Any test may be the first to need a compiler.
    item.add_marker(pytest.mark.timeout(3000))


@pytest.fixture(params=kits.LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    """The folder in which the bots are built."""
    folder = tmp_path_factory.mktemp("my bots")
    (folder / ".cargo").mkdir()
    (folder / ".cargo/config.toml").write_text(kits.QUICK_RUST)
    return folder


@pytest.fixture(scope="session")
def build(pytestconfig):
    """Builds a folder. Rust's libraries are compiled once, and kept from run to run."""
    libraries = pytestconfig.cache.mkdir("rust-target")

    def built(folder):
        is_rust = (folder / "Cargo.toml").exists()
        if is_rust:
            shutil.copytree(libraries, folder / "target")
            # Cargo goes by dates, and could take another folder's bot for this one's.
            kits.shell("cargo clean --release --target-dir target --package bot", folder)
        kits.build(folder)
        if is_rust and not any(libraries.iterdir()):
            shutil.copytree(folder / "target", libraries, dirs_exist_ok=True)
        return folder

    return built


@pytest.fixture(scope="session")
def starter(workshop, build):
    """By language, the folder of a built starter bot."""
    return cache(lambda language: build(kits.new(language, workshop / language)))


@pytest.fixture(scope="session")
def searcher(workshop, build):
    """The same for `arena new --search`."""
    folder = workshop / "search"
    return cache(lambda language: build(kits.new(language, folder / language, "--search")))


@pytest.fixture(scope="session")
def probe(workshop, build):
    """By language, a bot with the native rules and no service, and the author's file in probes/."""

    @cache
    def made(language):
        folder = kits.new(language, workshop / "probes" / language, "--search")
        edited, manifest = folder / FILES_TO_EDIT[language], folder / "bot.toml"
        shutil.copyfile(Path(__file__).parent / "probes" / edited.name, edited)
        manifest.write_text(manifest.read_text().replace("rules = true", ""))
        if language == "go":  # for its capacity
            shutil.copyfile(ROOT / "clients/go/main.go", folder / "main.go")
        return build(folder)

    return made
