"""Takes an upload's bytes, and stops as soon as they are too many or too slow."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.ladder.requests import Arrival
from arena.ladder.web.access import caller, requests_of

STALL_SECONDS = 20
_SLOWEST_BYTES_A_SECOND = 10_000
_LINGER_SECONDS = 2
_MB = 2**20


async def upload(request: Request) -> Response:
    requests = requests_of(request)
    try:
        arrival = await run_in_threadpool(_begin, request)
        try:
            await _receive(request, arrival.path, requests.settings.upload_mb)
            await run_in_threadpool(requests.store_upload, arrival, time.time())
        finally:
            requests.end_upload(arrival)
    except OSError as error:
        raise HTTPException(503, f"The ladder could not store it: {error.strerror}.") from None
    return JSONResponse({"id": arrival.id}, 202)


def _begin(request: Request) -> Arrival:
    name = caller(request)
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise HTTPException(400, "Send the file itself as the body, as `curl --data-binary` does.")
    return requests_of(request).begin_upload(name, request.query_params.get("filename", "bot.zip"))


async def _receive(request: Request, path: Path, most_mb: int) -> None:
    too_large = HTTPException(413, f"An upload may have up to {most_mb:,} MB.")
    if int(request.headers.get("content-length", 0)) > most_mb * _MB:
        raise too_large
    size, clock = 0, asyncio.get_running_loop().time
    began = clock()
    try:
        with path.open("xb") as file:
            async with asyncio.timeout(STALL_SECONDS) as patience:
                async for chunk in request.stream():
                    size += len(chunk)
                    if size > most_mb * _MB:
                        raise too_large
                    file.write(chunk)
                    # A trickle is no better than silence.
                    earned = min(clock(), began + size / _SLOWEST_BYTES_A_SECOND)
                    patience.reschedule(earned + STALL_SECONDS)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The upload stalled, and was dropped. Send it again.") from None
    if not size:
        raise HTTPException(400, "The upload is empty. Send the file as the request's body.")


class HangUpOnUnread:
    """Closes a connection whose request was answered before its body was read.

    It waits a moment first, since a client that is cut off while sending may miss the answer.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        unread = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"

        async def read() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def answer(message: Message) -> None:
            if unread and message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Connection"] = "close"
            elif unread and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LINGER_SECONDS):
                        while unread:
                            await read()
                message = {"type": "http.response.body"}
            await send(message)

        return await self._app(scope, read, answer)
