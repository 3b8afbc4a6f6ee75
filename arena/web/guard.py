"""Keeps other sites from reading these pages, or playing, through a visitor's browser."""

import re
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.web.site import POLICY

API = "/api/"
"""Where a product's routes for scripts lie."""

_HEADERS = {
    "Content-Security-Policy": POLICY.format(own="'self'") + "; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_NOT_OUR_PAGE = (
    "Only this site's own pages may do that. If this is one, behind a proxy, have the proxy pass "
    "on the whole Host header; in nginx, `proxy_set_header Host $http_host`."
)


class Guard:
    def __init__(self, app: ASGIApp, names: Iterable[str]) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Back would show a stored page as it was, without asking whether it still holds.
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_ours(host):
            advice = "If it should be, name it with --allow-host."
            return PlainTextResponse(f"That host name is not this server's. {advice}", 400)
        if scope["method"] not in ("GET", "HEAD") and not _is_from_own_page(headers):
            if not scope["path"].startswith(API):
                return PlainTextResponse(_NOT_OUR_PAGE, 403)
            # A script sends its key and no Origin. All that another site can borrow is a cookie.
            if "origin" in headers or ("cookie" in headers and "authorization" not in headers):
                return JSONResponse({"error": _NOT_OUR_PAGE}, 403)
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False


def _is_from_own_page(headers: Headers) -> bool:
    host, origin = headers.get("host", ""), headers.get("origin", "")
    own = (f"http://{host}", f"https://{host}")
    if origin in own:
        return True
    # A proxy may drop the port from Host, so a page on another port must be told apart otherwise.
    # Browsers say where a request is from only over HTTPS or loopback. Elsewhere, they post JSON
    # to another origin only after asking its leave, which this server never gives.
    if re.sub(r":[0-9]+\Z", "", origin) not in own:
        return False
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    return headers.get("content-type") == "application/json"
