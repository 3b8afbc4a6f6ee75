"""The manual's examples work as they are shown."""

import re

import click
import pytest

from arena.cli import main
from tests.harness import ROOT
from tests.manual.examples import MARK, follow

PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if MARK.search(text)])
def test_the_marked_examples_run(name, tmp_path):
    follow(PAGES[name], tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "<!-- run -->\n```console\n$ echo one\ntwo\n```",
        "<!-- run -->\n```console\n$ echo FAIL\nFAIL\n```",
        "<!-- run -->\n```sh\nfalse\ntrue\n```",
        "<!-- run -->\n```python\nprint(1)  # 2\n```",
        "<!-- run -->\n\n```sh\ntrue\n```",
    ],
)
def test_a_wrong_example_is_caught(text, tmp_path):
    with pytest.raises(AssertionError):
        follow(text, tmp_path)


def test_every_command_line_has_a_real_command_and_real_flags():
    context, checked = click.Context(main), 0
    for page, text in PAGES.items():
        for name, rest in re.findall(r"(?m)(?:^|^\$ |`)arena ([a-z]+)\b([^`|#&\n]*)", text):
            command = main.get_command(context, name)
            assert command, f"{page}: arena {name}"
            known = {"--help", *(f for p in command.params for f in (*p.opts, *p.secondary_opts))}
            # A bot's own command line is in quotes, or follows `--`.
            flags = re.findall(r" (--[\w-]+)", re.sub(r'".*?"| -- .*', "", rest))
            assert set(flags) <= known, f"{page}: arena {name}{rest}"
            checked += len(flags)
    assert checked
