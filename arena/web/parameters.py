"""Reading what a request asks for. What makes no sense is an `HTTPException` that says why."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

_LONGEST_BODY = 4096


def one_at(request: Request, names: Iterable[str], path: Callable[[str], str], kind: str) -> str:
    """The name whose page this is."""
    for name in names:
        if request.scope["path"] == f"/{path(name)}":
            return name
    raise HTTPException(404, f"There is no such {kind} here.")


def number_in(request: Request, name: str) -> int | None:
    given = request.query_params.get(name)
    if given is None:
        return None
    if not re.fullmatch("[0-9]{1,18}", given):
        raise HTTPException(400, f"`{name}` must be a whole number.")
    return int(given)


async def fields_in(request: Request, *optional: str, **kinds: type) -> list[Any]:
    """The values of these fields of a JSON body, each of its kind. `optional` ones may be None."""
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LONGEST_BODY:
            raise HTTPException(413, f"A request may have up to {_LONGEST_BODY:,} bytes.")
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    needed = [n for n in kinds if n not in optional or (isinstance(fields, dict) and n in fields)]
    if not isinstance(fields, dict) or any(type(fields.get(n)) is not kinds[n] for n in needed):
        raise HTTPException(400, f"Send a JSON object with {', '.join(needed)}.")
    return [fields.get(name) for name in kinds]
