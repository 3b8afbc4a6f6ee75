"""The limits that Linux's control groups, as of a container, put on our processor time.

joblib, Dask and psutil read one group at most, and none of them tells the time lost to a limit.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.clock import MILLISECOND

_MICROSECOND = MILLISECOND // 1000


class Quota(NamedTuple):
    group: Path
    cores: float
    period: int
    """In nanoseconds. A group that has used its share waits for the next period."""

    def throttled(self) -> int:
        """For how many nanoseconds the group has waited so far, added up over the cores."""
        with suppress(OSError):
            stat = dict(map(str.split, (self.group / "cpu.stat").read_text().splitlines()))
            version_2 = int(stat.get("throttled_usec", 0)) * _MICROSECOND
            return version_2 or int(stat.get("throttled_time", 0))
        return 0


@cache
def quotas(root: Path = Path("/")) -> tuple[Quota, ...]:
    """Those of our own group and of all above it. `root` holds `proc` and `sys`."""
    try:
        return tuple(filter(None, map(_quota_of, _groups(root))))
    except OSError:
        return ()


def _groups(root: Path) -> Iterator[Path]:
    ours = {}  # by the type of file system
    for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            ours["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in (root / "proc/self/mountinfo").read_text(errors="replace").splitlines():
        _, _, _, top, point, *_, kind, _, options = line.split(" ")
        if kind in ours and (kind == "cgroup2" or "cpu" in options.split(",")):
            # A container may be shown only its own part of the tree.
            below = ours[kind].relative_to(top) if ours[kind].is_relative_to(top) else Path()
            yield from (root / point.lstrip("/") / part for part in (below, *below.parents))


def _quota_of(group: Path) -> Quota | None:
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # no such files, or the word max
            share, period = map(int, " ".join((group / n).read_text() for n in names).split())
            if share > 0:
                return Quota(group, share / period, period * _MICROSECOND)
    return None
