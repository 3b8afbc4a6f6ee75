"""Writes the manual's reference pages from the code: `python -m support.manual`."""

from pathlib import Path

from support.manual import commands, python_api, tournament_keys

FOLDER = Path(__file__).parents[2] / "docs" / "reference"
PAGES = {
    "commands.md": commands,
    "python-api.md": python_api,
    "tournament-keys.md": tournament_keys,
}


def generated(name: str) -> str:
    notice = "<!-- `make docs` writes this page from the code. Edit the code, not the page. -->"
    return "\n\n".join(filter(None, [notice, *PAGES[name].paragraphs()])) + "\n"
