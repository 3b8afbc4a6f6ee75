"""Tournament files and bots, written in the working directory."""

import zipfile
from pathlib import Path

from arena.api.contests import load_tournament

GAMES = 'games = ["ambush"]\n'
BOTS = '[[bots]]\nbuiltin = "random"\n[[bots]]\nbuiltin = "greedy"\n'
MANIFEST = 'command = "python bot.py"\n'


def write(name, text="", mode=0o644):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(mode)
    return path


def bot_folder(name, manifest=MANIFEST):
    write(f"{name}/bot.py")
    return write(f"{name}/bot.toml", manifest).parent


def bot_zip(name, manifest=MANIFEST):
    path = write(name)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("bot.toml", manifest)
    return path


def load(*args, **flags):
    return load_course(*args, **flags)[0]


def load_course(text="", file="cup.toml", **flags):
    """The settings of a small valid file with `text` between its games and its bots."""
    write(file, f"{GAMES}{text}\n{BOTS}")
    return load_tournament(Path(file), **flags)


def names(settings):
    return [entrant.name for entrant in settings.entrants]
