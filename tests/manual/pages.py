"""Reads the examples out of the docs."""

import re

from tests.harness import ROOT


def path_of(name):
    """By its file name, in whichever part of the manual it is."""
    (path,) = (ROOT / "docs").rglob(name)
    return path


def page(name):
    return path_of(name).read_text(encoding="utf-8")


def blocks(name):
    """Each fenced block, as (language, text)."""
    return re.findall(r"^```(\w+)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
