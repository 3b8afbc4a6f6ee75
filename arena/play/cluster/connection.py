"""Reaches the scheduler, or says in plain words why it can't."""
# mypy: allow-untyped-calls

import asyncio
import logging
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from distributed import Client, Security
from distributed.comm.addressing import get_address_host_port
from distributed.versions import VersionMismatchWarning

from arena.model.errors import InputError, WorkError
from arena.play.cluster.code_hash import arena_hash

CONNECT_SECONDS = 10
_CLOSE_SECONDS = 2


@asynccontextmanager
async def connected(address: str) -> AsyncIterator[Client]:
    # What matters is said in our own words, without tracebacks across the progress bar.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    warnings.simplefilter("ignore", VersionMismatchWarning)
    _check_address(address)
    client = Client(
        address,
        security=_security(address),
        timeout=CONNECT_SECONDS,
        name="arena",
        asynchronous=True,
        set_as_default=False,
    )
    try:
        await _greet(client, address)
        yield client
    finally:
        with suppress(OSError):
            await asyncio.wait_for(client.close(), _CLOSE_SECONDS)


def _check_address(address: str) -> None:
    try:
        _, port = get_address_host_port(address)
    except ValueError:
        port = 0
    if not 0 < port < 2**16:
        raise InputError(f"the scheduler's address must be like tcp://HOST:8786, not {address!r}")


def _security(address: str) -> Security:
    try:
        security = Security()
        context = security.get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise InputError(
            f"the files in Dask's distributed.comm.tls can't be used: {error}"
        ) from None
    if address.startswith("tls://") and context is None:
        raise InputError(
            f"{address} needs a certificate: set ca-file, client.cert and client.key "
            "under distributed.comm.tls in Dask's configuration"
        )
    if security.require_encryption and not address.startswith("tls://"):
        raise InputError(f"Dask's configuration requires encryption; write tls://, not {address}")
    return security


async def _greet(client: Client, address: str) -> None:
    try:
        await asyncio.wait_for(client, 2 * CONNECT_SECONDS)
    except Exception as error:
        cause = str(error.__cause__ or error).rpartition(">: ")[2] or "no answer"
        raise WorkError(
            f"can't reach a Dask scheduler at {address} ({cause}). "
            "Is it running, and do both ends agree on tcp:// or tls:// and on the certificates?"
        ) from None
    try:
        await client.run_on_scheduler(arena_hash)
    except Exception as error:  # Dask does not keep its type
        raise WorkError(
            f"the scheduler can't run the arena's code ({error}). Install pyramid-arena there"
        ) from None
