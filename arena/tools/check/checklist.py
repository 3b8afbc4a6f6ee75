"""The checklist, as it is printed."""

import textwrap
import time
from collections import Counter
from collections.abc import Callable
from typing import Literal

from arena.model.text import counted

_Mark = Literal["ok", "FAIL", "skip"]
_INDENT = " " * 6
_WIDTH = 100


class Checklist:
    """Each line is shown as soon as it is known, with the time since the one before."""

    def __init__(self, show: Callable[[str], None], names: list[str]) -> None:
        self._show = show
        self._width = max(map(len, names))
        self._marks: Counter[_Mark] = Counter()
        # The check that each piece of advice, and each output, was first shown for.
        self._first_for: dict[str, str] = {}
        self._began = self._last = time.monotonic()

    @property
    def has_failure(self) -> bool:
        return self._marks["FAIL"] > 0

    def passed(self, name: str, remark: str) -> None:
        self._line("ok", name, remark)

    def skipped(self, name: str, why: str) -> None:
        self._line("skip", name, why)

    def failed(self, name: str, what: str, advice: str, output: str | None = None) -> None:
        """`output` is the end of what the bot printed, if it ran."""
        first, _, more = what.partition("\n")
        self._line("FAIL", name, first)
        if more:
            self._show(_indented(more, _INDENT))
        self._show(_wrapped(f"What to change: {self._repeated(advice, name) or advice}"))
        if output and (same := self._repeated(output, name)):
            self._show(f"{_INDENT}The end of its output: {same}")
        elif output:
            self._show(f"{_INDENT}The end of its output:\n{_indented(output, f'{_INDENT}| ')}")
        elif output is not None:
            self._show(f"{_INDENT}It printed nothing.")

    def conclude(self, bot: str) -> None:
        marks, seconds = self._marks, time.monotonic() - self._began
        if self.has_failure:
            verdict = f"failed {marks['FAIL']} of {counted(marks.total(), 'check')}"
        else:
            verdict = f"passed all {counted(marks['ok'], 'check')}"
        untried = f", with {marks['skip']} not tried" if marks["skip"] else ""
        self._show(f"\n{bot} {verdict}{untried}, in {seconds:.1f} s.")

    def _repeated(self, text: str, name: str) -> str | None:
        first = self._first_for.setdefault(text, name)
        return None if first == name else f"the same as for {first}."

    def _line(self, mark: _Mark, name: str, remark: str) -> None:
        now = time.monotonic()
        took = "" if mark == "skip" else f"{now - self._last:.1f} s"
        self._last = now
        self._marks[mark] += 1
        self._show(f"{mark:4}  {name:{self._width}}  {took:>7}  {remark}")


def _indented(text: str, margin: str) -> str:
    return textwrap.indent(text.rstrip(), margin, lambda line: True)


def _wrapped(text: str) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False
    )
