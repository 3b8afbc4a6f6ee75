"""`arena report`: the pages as files, which need no server."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.model.errors import InputError, writing
from arena.results.leaderboard import to_csv
from arena.results.store import Store, StoredMatch
from arena.results.store.analyses import kept_analysis
from arena.results.store.folder import LEADERBOARD
from arena.web import pages, rules
from arena.web.drawings import BOARD_STYLES
from arena.web.queries import Filter, Page
from arena.web.replay import replay
from arena.web.site import STATIC, Extent, Site, bot_path, match_path, rules_path, standings_path
from arena.web.standings import Standings

_FEWEST_LISTED = 2000
_FOLDERS = ("bots", "matches", "rules", "standings", "static")
_FILES = ("index.html", "matches.html", "games.html", LEADERBOARD)


def write_report(folder: Path, out: Path, most_replays: int) -> Extent:
    """Write the pages under `out`, in place of an earlier report's. Other files are left alone."""
    with Store.open(folder) as store:
        listed = store.sample(max(most_replays, _FEWEST_LISTED))
        extent = Extent(store.total(), len(listed), min(most_replays, len(listed)))
        files = _files(store, listed, extent)
        replace_files(out, "report", files, in_the_way=(*_FOLDERS, *_FILES))
    return extent


def replace_files(
    out: Path, command: str, files: Iterable[tuple[str, str | Path]], in_the_way: Iterable[str]
) -> None:
    """Writes each text, or copies each file, in place of all that `command` last wrote there."""
    marker = out / f".arena-{command}"
    if marker.exists():
        for line in marker.read_text(encoding="utf-8", errors="replace").splitlines()[1:]:
            if (out / line).resolve().is_relative_to(out.resolve()):
                (out / line).unlink(missing_ok=True)
    elif found := [out / name for name in in_the_way if (out / name).exists()]:
        raise InputError(f"{found[0]} is in the way, and no {command} wrote it; use another --out")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise InputError(f"{out} can't hold the {command}: it is not a folder") from None
    # Line by line, so that it lists the files of a command that was cut short too.
    with writing(out), marker.open("w", encoding="utf-8", buffering=1) as written:
        print(f"`arena {command}` wrote these files, and may replace them:", file=written)
        for path, content in files:
            print(path, file=written)
            (out / path).parent.mkdir(exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, out / path)
            else:
                (out / path).write_text(content, encoding="utf-8", errors="replace", newline="")


def _files(store: Store, listed: list[StoredMatch], extent: Extent) -> Iterator[tuple[str, str]]:
    standings, replayed = Standings(store), listed[: extent.replays]
    site = Site(standings.status, standings.knockout, {match.row for match in replayed}, extent)
    yield from assets()
    yield LEADERBOARD, to_csv(standings.leaderboard)
    for game in standings.games:
        yield standings_path(game), pages.leaderboard(site, standings_path(game), standings, game)
    for name in standings.entrants:
        yield bot_path(name), pages.bot(site, store, standings, name)
    for card in rules.cards(standings.games):
        yield rules_path(card.game), rules.rules_page(site, card.game)
    yield "games.html", rules.games_page(site, standings.games)
    for match in replayed:
        record, playings = store.record(match), store.playings(match.id)
        yield match_path(match), replay(site, match, record, playings, kept_analysis(store, record))
    everything = Page(sorted(listed, reverse=True), has_older=False, has_newer=False)
    yield "matches.html", pages.match_list(site, standings, Filter(), everything)
    yield "index.html", pages.leaderboard(site, "index.html", standings, standings.front.game)


def assets() -> Iterator[tuple[str, str]]:
    """All but the folder `served`, whose scripts talk to a server."""
    yield "static/board.css", BOARD_STYLES.read_text(encoding="utf-8")
    for asset in STATIC.iterdir():
        if asset.is_file():
            yield f"static/{asset.name}", asset.read_text(encoding="utf-8")
