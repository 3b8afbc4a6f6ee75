"""Runs a game's file, and makes a box of the class in it."""

import ast
import inspect
import re
import sys
from functools import partial
from itertools import count
from types import ModuleType

from referee.box import GameBox
from referee.errors import BrokenGame
from referee.game_file import GameFile
from referee.options import Option
from referee.simple.game import SimpleGame
from referee.simple.mistakes import at_line, raised
from referee.simple.rules import SimpleRules, SimpleView

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_runs = count()


def box_in(file: GameFile) -> GameBox:
    """Raises `BrokenGame` unless it holds one complete game."""
    module = _module(file)
    written = _game_in(file, module)
    fixed = ("id", "seats", "offered_options", "has_opening", "has_secrets")
    members = {name: getattr(written, name) for name in fixed}
    rules = type("Rules", (SimpleRules,), members | {"written": written, "file": file.name})
    page = inspect.cleandoc(written.__doc__ or module.__doc__ or "Its file has no rules page.")
    heading = re.match(r"# +(.+)\n*", page)
    title = heading[1] if heading else written.id.replace("_", " ").replace("-", " ").title()
    text = page[heading.end() :] if heading else page
    if written.encoding:
        vars(module)["__encoding__"] = written.encoding
    return GameBox(
        title=title,
        designer="",
        summary=" ".join(text.partition("\n\n")[0].replace("`", "").split()),
        rules=rules,
        view=SimpleView,
        page=f"# {title}\n\n{text}\n",
        encoding=f"{module.__name__}:__encoding__" if written.encoding else None,
    )


def _module(file: GameFile) -> ModuleType:
    module = ModuleType(f"game_file_{next(_runs)}")
    sys.modules[module.__name__] = module  # dataclasses look for it there
    vars(module)["print"] = partial(print, file=sys.stderr)  # standard output is for results
    try:
        code = compile(file.source, file.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, text = getattr(error, "lineno", None), getattr(error, "msg", error)
        raise at_line(file.name, line, f"{type(error).__name__}: {text}") from None
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        mistake = raised(file.name, error)
        if isinstance(error, ImportError | OSError) or "__file__" in str(error):
            mistake = BrokenGame(f"{mistake}. A game in one file can't use the files beside it")
        raise mistake from error
    return module


def _game_in(file: GameFile, module: ModuleType) -> type[SimpleGame]:
    classes = [
        found
        for found in dict.fromkeys(v for v in vars(module).values() if isinstance(v, type))
        if issubclass(found, SimpleGame) and found.__module__ == module.__name__
    ]
    if not classes:
        raise BrokenGame(f"{file.name} has no subclass of referee.simple.SimpleGame")
    named = [found for found in classes if hasattr(found, "id")]
    written = (named or classes)[-1]
    if len(named) > 1:
        names = " and ".join(found.__name__ for found in named)
        fault = f"a file holds one game, but {names} each have an id"
    else:
        fault = _fault_of(written)
    if fault:
        nodes = ast.walk(ast.parse(file.source))
        lines = {node.name: node.lineno for node in nodes if isinstance(node, ast.ClassDef)}
        raise at_line(file.name, lines.get(written.__name__), fault)
    return written


def _fault_of(written: type[SimpleGame]) -> str:
    name, options = written.__name__, written.offered_options
    if not _ID.fullmatch(game if isinstance(game := getattr(written, "id", ""), str) else ""):
        return f'{name} needs an id of at most 40 letters, digits, - and _, such as id = "race"'
    if game == "overall":
        return f"{name} needs another id: standings use 'overall' for all games together"
    if missing := sorted(written.__abstractmethods__):
        return f"{name} needs the method{'s' * (len(missing) > 1)} {', '.join(missing)}"
    for method, _ in inspect.getmembers(SimpleGame, inspect.isfunction):
        if not callable(getattr(written, method)):
            return f"{name}.{method} must be a method, written with def"
    if type(written.seats) is not int or written.seats < 2:
        return f"{name}.seats must be a whole number from 2 up, not {written.seats!r}"
    if not isinstance(options, tuple | list) or not all(isinstance(o, Option) for o in options):
        return f"{name}.offered_options must be a tuple of Option(name, default, help)"
    return ""
