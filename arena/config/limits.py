"""The `[limits]` and `[remote]` tables, and the address that remote bots dial."""

import ipaddress
import os
import re
from pathlib import Path

from arena.config.commands import absolute
from arena.config.key import Key
from arena.model.settings import Limits, Listening
from arena.model.tomlfile import MOST_BYTES, TomlTable
from referee.clock import format_duration, parse_duration

LIMIT_KEYS = {
    "start": Key(
        "How long a bot may take to connect, and to get ready for each match. This time is "
        "off the clock.",
        format_duration(Limits.start),
    ),
    "build": Key("How long a build may take.", format_duration(Limits.build)),
    "decision": Key(
        'How long one decision may take with `time = "none"`.', format_duration(Limits.decision)
    ),
    "memory_mb": Key(
        "The memory of a confined bot. If you set it, it binds every bot that the arena launches.",
        Limits.memory_mb,
    ),
    "processes": Key("How many processes and threads a confined bot may have.", Limits.processes),
    "disk_mb": Key("How much a confined bot may write.", Limits.disk_mb),
}
REMOTE_KEYS = {
    "certificate": Key(
        "A PEM certificate chain of up to 1 MB. It turns TLS on. Its key must be RSA, or "
        "ECDSA on P-256 or P-384, because gRPC fails with Ed25519 and P-521."
    ),
    "key": Key("The certificate's PEM private key, with no passphrase."),
    "insecure": Key(
        "`true` allows a `listen` address other than loopback without TLS.", Listening.insecure
    ),
    "wait": Key(
        "How long a remote bot may stay away before it forfeits.", format_duration(Listening.wait)
    ),
    "grace": Key(
        "The allowance for network delay. It is taken off each of a remote bot's times.",
        format_duration(Listening.grace),
    ),
}

_ADDRESS = re.compile(r"(?P<host>\[[0-9A-Fa-f:.]+\]|[A-Za-z0-9._-]+):(?P<port>[0-9]{1,5})")


def read_limits(limits: TomlTable) -> Limits:
    return Limits(
        start=_duration(limits, "start", Limits.start),
        build=_duration(limits, "build", Limits.build),
        decision=_duration(limits, "decision", Limits.decision),
        memory_mb=limits.integer("memory_mb", 16, 2**24) or Limits.memory_mb,
        memory_for_all="memory_mb" in limits,
        processes=limits.integer("processes", 1, 2**20) or Limits.processes,
        disk_mb=limits.integer("disk_mb", 1, 2**24) or Limits.disk_mb,
    )


def limits_as_keys(limits: Limits) -> dict[str, str | int]:
    """As `[limits]` would spell them."""
    values = {key: getattr(limits, key) for key in LIMIT_KEYS}
    return values | {key: format_duration(values[key]) for key in ("start", "build", "decision")}


def read_listening(top: TomlTable, remote: TomlTable, folder: Path) -> Listening:
    """`top` is the table that has the key `listen`, if any has."""
    address = top.text("listen")
    if address is None:
        address = Listening.address
    found = _ADDRESS.fullmatch(address)
    if not found or int(found["port"]) > 65535:
        raise top.error("listen", f'{address!r} is not a host and a port, as in "127.0.0.1:7070"')
    certificate, key = _tls_files(remote, folder)
    insecure = bool(remote.flag("insecure"))
    if not (is_loopback(address) or certificate or insecure):
        raise top.error(
            "listen",
            f"{address} is open to other machines, and tokens would travel in the clear; in the "
            "tournament file's [remote] table, set certificate and key for TLS, or insecure = true",
        )
    return Listening(
        address=address,
        certificate=certificate,
        key=key,
        insecure=insecure,
        wait=_duration(remote, "wait", Listening.wait),
        grace=_duration(remote, "grace", Listening.grace, may_be_zero=True),
    )


def is_loopback(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _duration(table: TomlTable, key: str, default: int, may_be_zero: bool = False) -> int:
    if key not in table:
        return default
    try:
        duration = parse_duration(str(table.values[key]))
    except ValueError as error:
        raise table.error(key, str(error)) from None
    if duration == 0 and not may_be_zero:
        raise table.error(key, "must be more than zero")
    return duration


def _tls_files(remote: TomlTable, folder: Path) -> tuple[Path, Path] | tuple[None, None]:
    if "certificate" not in remote and "key" not in remote:
        return None, None
    import ssl

    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec, rsa

    certificate, key = _file(remote, "certificate", folder), _file(remote, "key", folder)
    try:
        # gRPC would report a bad pair only as a failure to bind the port.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError:
        raise remote.error(
            "certificate",
            f"{certificate.name} and {key.name} must be a readable PEM certificate and its own "
            "private key, with no passphrase",
        ) from None
    public = x509.load_pem_x509_certificate(certificate.read_bytes()).public_key()
    curve = public.curve if isinstance(public, ec.EllipticCurvePublicKey) else None
    if not (isinstance(public, rsa.RSAPublicKey) or isinstance(curve, ec.SECP256R1 | ec.SECP384R1)):
        raise remote.error(
            "certificate",
            f"{certificate.name} has a kind of key that gRPC can't use, such as "
            "Ed25519 or P-521; use RSA, or ECDSA on P-256 or P-384",
        )
    return certificate, key


def _file(remote: TomlTable, key: str, folder: Path) -> Path:
    name = remote.text(key)
    if name is None:
        raise remote.error(key, "is missing; TLS needs both certificate and key")
    path = absolute(name, folder)
    if not os.path.isfile(path):
        raise remote.error(key, f"{path} is not a file")
    if path.stat().st_size > MOST_BYTES:
        raise remote.error(key, f"{path} is larger than the limit of {MOST_BYTES // 2**20} MB")
    return path
