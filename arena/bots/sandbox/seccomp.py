"""The system calls that a sandbox refuses, as a classic BPF program for bubblewrap to load.

Namespaces do the isolating. This filter stops a bot from evading the pause and the limits:
no process may leave its group or its cores, arrange to be woken, or hold memory unseen by /proc.
"""

import errno
import platform
import struct
from functools import cache

# The ELF machine number marked as 64-bit and little-endian, as in linux/audit.h.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

_NUMBERS = {  # on x86_64, on aarch64
    "add_key": (248, 217),
    "bpf": (321, 280),
    "clone": (56, 220),
    "clone3": (435, 435),
    "fallocate": (285, 47),
    "fcntl": (72, 25),
    "getpgid": (121, 155),
    "io_uring_setup": (425, 425),
    "keyctl": (250, 219),
    "kill": (62, 129),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "mq_open": (240, 180),
    "msgget": (68, 186),
    "perf_event_open": (298, 241),
    "pidfd_send_signal": (424, 424),
    "prctl": (157, 167),
    "ptrace": (101, 117),
    "request_key": (249, 218),
    "rt_sigaction": (13, 134),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "sched_setaffinity": (203, 122),
    "seccomp": (317, 277),
    "semget": (64, 190),
    "setpgid": (109, 154),
    "setsid": (112, 157),
    "shmget": (29, 194),
    "socket": (41, 198),
    "tgkill": (234, 131),
    "timer_create": (222, 107),
    "timer_settime": (223, 110),
    "tkill": (200, 130),
    "unshare": (272, 97),
    "userfaultfd": (323, 282),
}

# These report success and do nothing, so that honest programs that call them carry on.
_IGNORED = ("setsid", "sched_setaffinity")
# These seem to be missing from the kernel, which runtimes know how to do without.
_MISSING = (
    *("mq_open", "ptrace", "io_uring_setup", "clone3"),
    *("memfd_create", "memfd_secret", "shmget", "msgget", "semget"),
    *("add_key", "keyctl", "request_key", "bpf", "perf_event_open", "userfaultfd"),
)

_SIGCHLD, _SIGCONT, _F_SETSIG, _PR_SET_PDEATHSIG, _AF_VSOCK = 17, 18, 10, 1, 40
_PR_TIMER_CREATE_RESTORE_IDS, _NEGATIVE = 77, 0x80000000
_CLONE_NEWUSER, _EXIT_SIGNAL, _WHOLE = 0x10000000, 0xFF, 0xFFFFFFFF
# A call is refused when, in each of its triples, `argument & mask == value`.
_REFUSED = (
    ("kill", [(1, _WHOLE, _SIGCONT)]),
    ("tkill", [(1, _WHOLE, _SIGCONT)]),
    ("tgkill", [(2, _WHOLE, _SIGCONT)]),
    ("rt_sigqueueinfo", [(1, _WHOLE, _SIGCONT)]),
    ("rt_tgsigqueueinfo", [(2, _WHOLE, _SIGCONT)]),
    ("pidfd_send_signal", [(1, _WHOLE, _SIGCONT)]),
    ("fcntl", [(1, _WHOLE, _F_SETSIG), (2, _WHOLE, _SIGCONT)]),
    ("prctl", [(0, _WHOLE, _PR_SET_PDEATHSIG), (1, _WHOLE, _SIGCONT)]),
    # With it, a timer that the supervisor has passed could be swapped for another.
    ("prctl", [(0, _WHOLE, _PR_TIMER_CREATE_RESTORE_IDS)]),
    ("clone", [(0, _EXIT_SIGNAL, _SIGCONT)]),
    # In a user namespace of its own, a bot could mount a tmpfs of any size.
    ("clone", [(0, _CLONE_NEWUSER, _CLONE_NEWUSER)]),
    ("unshare", [(0, _CLONE_NEWUSER, _CLONE_NEWUSER)]),
    # A network namespace doesn't cut off a virtual machine's sockets to its host.
    ("socket", [(0, _WHOLE, _AF_VSOCK)]),
)

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _FAIL_WITH, _ASK_SUPERVISOR = 0x7FFF0000, 0x00050000, 0x7FC00000
_NUMBER_AT, _ARCHITECTURE_AT, _ARGUMENTS_AT = 0, 4, 16  # in struct seccomp_data
_X32_CALLS = 0x40000000


Rule = tuple[str, list[tuple[int, int, int]], int]
"""A call, the tests of its arguments, and what happens if all of them hold."""

_EVERYBODY = ("kill", [(0, _WHOLE, -1 & _WHOLE)])
_OWN_GROUP = ("kill", [(0, _WHOLE, 0)])


@cache
def program(*, supervised: bool) -> bytes:
    """The sandbox's filter. `supervised` is whether `supervised_calls` are answered."""
    rules: list[Rule] = [
        *((call, [], _FAIL_WITH) for call in _IGNORED),
        *((call, [], _FAIL_WITH | errno.ENOSYS) for call in _MISSING),
        *((call, tests, _FAIL_WITH | errno.EPERM) for call, tests in _REFUSED),
        # It could fill the disk between two measurements.
        ("fallocate", [], _FAIL_WITH | errno.EOPNOTSUPP),
    ]
    if not supervised:
        rules.append(("setpgid", [], _FAIL_WITH))
        rules.append(("timer_create", [], _FAIL_WITH | errno.ENOSYS))
        # A child that believes that it has a group of its own would kill the bot.
        rules += [(*kill, _FAIL_WITH | errno.ESRCH) for kill in (_EVERYBODY, _OWN_GROUP)]
    return _compiled(rules)


@cache
def supervised_calls(*, watch_children: bool = False) -> tuple[bytes, bytes, dict[int, str]]:
    """What `LaunchSpec.supervised_calls` holds. The answers are in `supervisor.calls`."""
    rules: list[Rule] = [
        (*_EVERYBODY, _ALLOW),
        (*_OWN_GROUP, _ASK_SUPERVISOR),
        ("kill", [(0, _NEGATIVE, _NEGATIVE)], _ASK_SUPERVISOR),
        *((call, [], _ASK_SUPERVISOR) for call in ("setpgid", "getpgid", "timer_settime")),
    ]
    if watch_children:
        rules.append(("rt_sigaction", [(0, _WHOLE, _SIGCHLD)], _ASK_SUPERVISOR))
    names = {call_number(call): call for call in _NUMBERS}
    return _compiled(rules), program(supervised=True), names


def call_number(call: str) -> int:
    return _NUMBERS[call][list(ARCHITECTURES).index(platform.machine())]


def _compiled(rules: list[Rule]) -> bytes:
    steps = _native_calls_only(ARCHITECTURES[platform.machine()])
    for call, tests, result in rules:
        arguments = [(_ARGUMENTS_AT + 8 * index, mask, value) for index, mask, value in tests]
        steps += _return_if([(_NUMBER_AT, _WHOLE, call_number(call)), *arguments], result)
    return b"".join([*steps, _step(_RETURN, _ALLOW)])


def _native_calls_only(architecture: int) -> list[bytes]:
    """The 32-bit interfaces number their calls differently, and would slip past the rules."""
    return [
        _step(_LOAD, _ARCHITECTURE_AT),
        _step(_IF_EQUAL, architecture, otherwise_skip=2),
        _step(_LOAD, _NUMBER_AT),
        _step(_IF_AT_LEAST, _X32_CALLS, otherwise_skip=1),
        _step(_RETURN, _FAIL_WITH | errno.ENOSYS),
    ]


def _return_if(tests: list[tuple[int, int, int]], result: int) -> list[bytes]:
    steps = [_step(_RETURN, result)]
    for offset, mask, value in reversed(tests):
        compare = _step(_IF_EQUAL, value, otherwise_skip=len(steps))
        steps = [_step(_LOAD, offset), _step(_AND, mask), compare, *steps]
    return steps


def _step(code: int, value: int, otherwise_skip: int = 0) -> bytes:
    return struct.pack("=HBBI", code, 0, otherwise_skip, value)
