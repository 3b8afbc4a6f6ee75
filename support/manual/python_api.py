"""What `arena` and `arenabot` export, from the source's signatures and docstrings.

The source is read as text, so that types appear as they were written, in every Python version.
"""

import ast
import inspect
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import arena
import arenabot
from arena.api.results import Results
from arena.authoring.tune.play import Tuning
from arena.contests.duel.verdict import Verdict
from arena.contests.tournament.run import Summary
from arena.results.leaderboard import Row
from referee.record import Record
from support.manual.markdown import table

_RETURNED = (Results, Row, Summary, Record, Verdict, Tuning)
_WIDTH = 80


def paragraphs() -> Iterator[str]:
    yield "# The Python API"
    yield (
        "For examples, see [scripts and notebooks](../guides/scripting.md) "
        "and [the Python kit](python-kit.md)."
    )
    for package in arena, arenabot:
        yield f"## `{package.__name__}`"
        yield package.__doc__ or ""
        for name in package.__all__:
            yield from _described(getattr(package, name), f"{package.__name__}.{name}")
    yield "## What `arena` returns"
    for kind in _RETURNED:
        yield from _described(kind, kind.__name__)


def _described(thing: type, name: str) -> Iterator[str]:
    module = ast.parse(Path(inspect.getfile(thing)).read_text(encoding="utf-8"))
    # Overloads come before the function itself.
    *_, node = (node for node in module.body if getattr(node, "name", "") == thing.__name__)
    yield f"### `{name}`"
    if isinstance(node, ast.FunctionDef):
        yield f"```python\n{_signature(node)}\n```"
    assert isinstance(node, ast.FunctionDef | ast.ClassDef)
    yield ast.get_docstring(node) or ""
    if isinstance(node, ast.ClassDef):
        members = [member for member in _members(node) if not member[0].startswith("_")]
        rows = [(f"`{name}`", f"`{kind}`", text) for name, kind, text in members]
        yield table(("member", "type", "meaning"), rows)


def _signature(function: ast.FunctionDef) -> str:
    head, tail = f"def {function.name}(", f") -> {_type(function.returns)}"
    parameters = _parameters(function.args)
    if len(line := head + ", ".join(parameters) + tail) <= _WIDTH:
        return line
    return "\n".join([head, *(f"    {parameter}," for parameter in parameters), tail])


def _parameters(given: ast.arguments) -> list[str]:
    def spelt(parameter: ast.arg, default: ast.expr | None) -> str:
        text = ast.unparse(parameter)
        return text if default is None else f"{text} = {ast.unparse(default)}"

    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
    parameters = list(map(spelt, positional, defaults))
    if given.vararg or given.kwonlyargs:
        parameters.append(f"*{ast.unparse(given.vararg)}" if given.vararg else "*")
    parameters += map(spelt, given.kwonlyargs, given.kw_defaults)
    if given.kwarg:
        parameters.append(f"**{ast.unparse(given.kwarg)}")
    return [parameter for parameter in parameters if parameter not in ("self", "cls")]


def _members(kind: ast.ClassDef) -> Iterator[tuple[str, str, str]]:
    """The name, type and docstring of each field, property and method."""
    for node, following in pairwise([*kind.body, None]):
        if isinstance(node, ast.AnnAssign):
            text = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
            yield ast.unparse(node.target), _type(node.annotation), text
        elif isinstance(node, ast.FunctionDef):
            is_property = any("property" in ast.unparse(mark) for mark in node.decorator_list)
            call = "" if is_property else f"({', '.join(_parameters(node.args))})"
            yield node.name + call, _type(node.returns), ast.get_docstring(node) or ""


def _type(annotation: ast.expr | None) -> str:
    return ast.unparse(annotation).strip("'") if annotation else "Any"
