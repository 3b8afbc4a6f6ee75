"""Finds a file that would be imported in place of a module that a Python bot needs."""

import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from arena.bots.errors import BotFault

_KIT_PACKAGES = {"arenabot", "pyramidarena", "referee", "grpc", "google"}
# What is loaded before a script starts, or is part of the interpreter, can't be shadowed.
_LIST_IMPORTS = """
import sys
before = set(sys.modules)
import arenabot.client, arenabot.connection, referee.registry
referee.registry.load_game("ambush")
print(*(name for name, module in sys.modules.items() if name not in before
        and getattr(getattr(module, "__spec__", None), "has_location", False)))
"""
_MOST_BYTES_READ = 2**20


def check_module_names(script: Path, uses_kit: bool) -> None:
    """Python looks beside `script` first, so its random.py would replace the library's."""
    try:
        beside = os.listdir(script.parent)
        with script.open("rb") as file:
            text = file.read(_MOST_BYTES_READ).decode(errors="replace")
    except OSError:
        return
    for file_name in sorted(beside):
        module = file_name.removesuffix(".py")
        if module != file_name:
            is_known = module in sys.stdlib_module_names or module in _KIT_PACKAGES
        else:  # A package with one of the kit's names is a copy of it, brought on purpose.
            is_package = os.path.isfile(script.parent / file_name / "__init__.py")
            is_known = is_package and module in sys.stdlib_module_names
        is_backport = is_known and any(script.parent.glob(f"{module}-*.dist-info"))
        if not is_known or is_backport or module in sys.builtin_module_names:
            continue
        imports_it = re.search(rf"(?m)^(?:import(?: \w+,)*|from) {module}\b", text)
        imports_itself = file_name == script.name and imports_it
        if imports_itself or (uses_kit and module in _kit_imports()):
            raise BotFault(
                f"{file_name} has the name of the Python module {module!r}, which the bot needs, "
                f"and would be imported in its place; rename {file_name}"
            )


@cache
def _kit_imports() -> frozenset[str]:
    command = [sys.executable, "-P", "-c", _LIST_IMPORTS]
    listed = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return frozenset(listed.stdout.split())
