"""Summit, as it is registered."""

from pathlib import Path

from referee.box import GameBox
from summit.rules import Summit
from summit.view import SummitView

SUMMIT = GameBox(
    title="Summit",
    designer="the Pyramid Arena project",
    summary="Build one tower together, and be the last to add to it.",
    rules=Summit,
    view=SummitView,
    page=Path(__file__).with_name("rules.md"),
    encoding="summit.encoding:SummitEncoding",
)
