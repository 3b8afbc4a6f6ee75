"""The checklist, as it is printed."""

import textwrap
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from arena.model.text import counted

_Mark = Literal["ok", "FAIL", "skip"]
_INDENT = " " * 6
_WIDTH = 100


@dataclass(frozen=True)
class Check:
    name: str
    mark: _Mark
    remark: str
    advice: str | None = None
    output: str | None = None


@dataclass(frozen=True)
class Report:
    bot: str
    passed: bool
    checks: list[Check]


class Checklist:
    """Each line is shown as soon as it is known, with the time since the one before."""

    def __init__(self, show: Callable[[str], None], names: list[str]) -> None:
        self._show = show
        self._width = max(map(len, names))
        self._checks: list[Check] = []
        # The check that each piece of advice, and each output, was first shown for.
        self._first_for: dict[str, str] = {}
        self._began = self._last = time.monotonic()

    def passed(self, name: str, remark: str) -> None:
        self._add(Check(name, "ok", remark))

    def skipped(self, name: str, why: str) -> None:
        self._add(Check(name, "skip", why))

    def failed(self, name: str, what: str, advice: str, output: str | None = None) -> None:
        """`output` is the end of what the bot printed, if it ran."""
        self._add(Check(name, "FAIL", what, advice, output))
        if more := what.partition("\n")[2]:
            self._show(_indented(more, _INDENT))
        self._show(_wrapped(f"What to change: {self._repeated(advice, name) or advice}"))
        if output and (same := self._repeated(output, name)):
            self._show(f"{_INDENT}The end of its output: {same}")
        elif output:
            self._show(f"{_INDENT}The end of its output:\n{_indented(output, f'{_INDENT}| ')}")
        elif output is not None:
            self._show(f"{_INDENT}It printed nothing.")

    def conclude(self, bot: str) -> Report:
        marks, seconds = (
            Counter(check.mark for check in self._checks),
            time.monotonic() - self._began,
        )
        if marks["FAIL"]:
            verdict = f"failed {marks['FAIL']} of {counted(marks.total(), 'check')}"
        else:
            verdict = f"passed all {counted(marks['ok'], 'check')}"
        untried = f", with {marks['skip']} not tried" if marks["skip"] else ""
        self._show(f"\n{bot} {verdict}{untried}, in {seconds:.1f} s.")
        return Report(bot, not marks["FAIL"], self._checks)

    def _repeated(self, text: str, name: str) -> str | None:
        first = self._first_for.setdefault(text, name)
        return None if first == name else f"the same as for {first}."

    def _add(self, check: Check) -> None:
        now, remark = time.monotonic(), check.remark.partition("\n")[0]
        took = "" if check.mark == "skip" else f"{now - self._last:.1f} s"
        self._last = now
        self._checks.append(check)
        self._show(f"{check.mark:4}  {check.name:{self._width}}  {took:>7}  {remark}")


def _indented(text: str, margin: str) -> str:
    return textwrap.indent(text.rstrip(), margin, lambda line: True)


def _wrapped(text: str) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT, break_on_hyphens=False
    )
