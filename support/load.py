"""A busy machine, and a container with too little of the processor."""

import os
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.commands import wait_for


@contextmanager
def busy(for_each_core: int) -> Iterator[None]:
    with ExitStack() as running:
        for core in sorted(os.sched_getaffinity(0)) * for_each_core:
            spin = f"import os; os.sched_setaffinity(0, [{core}])\nwhile True: pass"
            # In a session of its own, or Linux would have them all share one program's slice.
            process = subprocess.Popen([sys.executable, "-c", spin], start_new_session=True)
            running.enter_context(process)
            running.callback(process.kill)
        yield


@contextmanager
def quota_of(cores: float) -> Iterator[list[str]]:
    """Words that run the command after them in a new control group. None if we can't make one."""
    share, top = round(cores * 100_000), Path("/sys/fs/cgroup")
    is_version_1 = (top / "cpu/cpu.cfs_quota_us").exists()
    group = (top / "cpu" if is_version_1 else top) / f"arena-test-{uuid.uuid4().hex}"
    with ExitStack() as made:
        try:
            group.mkdir()
            made.callback(group.rmdir)
            with (group / ("cpu.cfs_quota_us" if is_version_1 else "cpu.max")).open("r+") as file:
                file.write(str(share))
        except OSError:
            yield []
            return
        made.callback(wait_for, lambda: not (group / "cgroup.procs").read_text())
        yield ["sh", "-c", 'echo $$ > "$0/cgroup.procs" && exec "$@"', str(group)]
