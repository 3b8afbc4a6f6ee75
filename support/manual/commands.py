"""Every command, from its own help."""

import inspect
import re
from collections.abc import Iterator

import click

from arena.cli import _COMMANDS, main
from support.manual.markdown import table


def paragraphs() -> Iterator[str]:
    yield "# Commands"
    yield "`arena COMMAND --help` prints the same text as this page."
    for title, section in _COMMANDS.items():
        yield f"## {title}"
        links = [(f"[`{name}`](#arena-{name})", text) for name, text in section.items()]
        yield table(("command", "what it does"), links)
        for name in section:
            yield from _command(name)


def _command(name: str) -> Iterator[str]:
    command = main.get_command(click.Context(main), name)
    assert command is not None
    context = click.Context(command, info_name=name, **command.context_settings)
    yield f"### `arena {name}`"
    yield f"```text\narena {name} {' '.join(command.collect_usage_pieces(context))}\n```"
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        # Click keeps the lines of a paragraph that starts with \b.
        is_verbatim = paragraph.startswith("\b")
        yield f"```text{paragraph[1:]}\n```" if is_verbatim else _escaped(paragraph)
    records = filter(None, (parameter.get_help_record(context) for parameter in command.params))
    flags = [(flag, text) for flag, text in records if text or flag.startswith("-")]
    yield table(("flag", "meaning"), [(f"`{flag}`", _escaped(text)) for flag, text in flags])


def _escaped(text: str) -> str:
    """Help is plain text, apart from what stands between backticks."""
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or f"\\{found[2]}", text)
