"""Finds out whether the sandbox works on this machine, before any bot is blamed."""

import os
import platform
import shutil
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from arena.bots.process.launch import build_sandbox, sandboxed_launch
from arena.bots.process.supervised import Supervised
from arena.bots.sandbox.seccomp import ARCHITECTURES
from arena.model.errors import InputError
from arena.model.settings import Entrant, Limits
from arena.model.temporary import TemporaryFolder

_OR_TURN_IT_OFF = (
    "Or, if you trust every bot with your files and your network, turn the sandbox off with "
    "--no-sandbox, or with sandbox = false in the tournament's file."
)
_RESTRICTION = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR = """\
AppArmor keeps it from using user namespaces, as on Ubuntu 24.04. To allow that to bubblewrap
alone, save this as /etc/apparmor.d/bwrap:

    abi <abi/4.0>,
    include <tunables/global>
    profile bwrap {bwrap} flags=(unconfined) {{
      userns,
    }}

and run `sudo apparmor_parser -r /etc/apparmor.d/bwrap`."""
_IMPORTS = "import referee, pyramidarena"


def require_sandbox() -> None:
    """Raises InputError, with what to do about it, unless bots can be sandboxed here."""
    if problem := sandbox_problem():
        raise InputError(f"{problem}\n{_OR_TURN_IT_OFF}")


def sandbox_problem() -> str:
    problem = _missing() or _trial()
    return problem and f"A stranger's bot runs in a sandbox, but {problem}"


def _missing() -> str:
    if sys.platform != "linux" or platform.machine() not in ARCHITECTURES:
        return "it needs bubblewrap, on Linux on x86-64 or ARM64. Use a virtual machine."
    if not shutil.which("bwrap"):
        return (
            "bubblewrap (bwrap) is not installed. "
            "Install it with `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`."
        )
    return ""


@cache
def _trial() -> str:
    with TemporaryFolder() as out:
        folder = Path(out, "builds", "trial")
        folder.mkdir(parents=True)
        folder.chmod(0o755)
        box = build_sandbox(Entrant(name="trial"), folder, Limits())
        spec = sandboxed_launch(box, [sys.executable, "-c", _IMPORTS], Path(os.devnull), {})
        with closing(Supervised(spec)) as process:
            exited = process.wait(60)
            if exited and exited.status == 0:
                return ""
            said = process.tail() or str(process.failure or "(nothing)")
    return f"bubblewrap does not work here. It said:\n{said}\n{_remedy(said)}"


def _remedy(said: str) -> str:
    is_restricted = os.access(_RESTRICTION, os.R_OK) and _RESTRICTION.read_text().strip() == "1"
    if is_restricted or "RTM_NEWADDR" in said:
        return _APPARMOR.format(bwrap=os.path.realpath(shutil.which("bwrap") or "/usr/bin/bwrap"))
    return (
        "It needs user namespaces, which containers may forbid, and util-linux. "
        "If you are root, Python and the arena must be readable by other users."
    )
