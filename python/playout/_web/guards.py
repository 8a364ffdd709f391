"""What keeps other sites, and requests of any size, away from the server."""

import json
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 1_000_000
MAX_REQUEST_BYTES = 30_000

_Shape = TypeVar("_Shape")

_OWN_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # a hand must not come back with the browser's history
}


class Reply(JSONResponse):
    """In ASCII, since a saved name may hold half a character, which UTF-8 can't."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def same_site_only(app: ASGIApp) -> Callable[[Scope, Receive, Send], Awaitable[None]]:
    """A foreign Host is a site that has pointed its name at this machine, and a foreign Origin is its script."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host, origin = headers.get("host", ""), headers.get("origin")
            if host.partition(":")[0].lower() not in _OWN_NAMES:
                answer = Reply({"error": "this server answers only to the Host 127.0.0.1 or localhost"}, 403)
            elif origin not in (None, f"http://{host}") or _is_foreign_call(scope, headers):
                answer = Reply({"error": "this server answers only its own page, not another Origin"}, 403)
        await answer(scope, receive, send_with_headers)

    return guarded


def _is_foreign_call(scope: Scope, headers: Headers) -> bool:
    """Another site's image or link comes without an Origin."""
    return scope["path"].startswith("/api/") and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


async def body(request: Request, limit: int) -> bytes:
    refusal = HTTPException(413, f"this is limited to {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    received = bytearray()
    async for chunk in request.stream():
        received += chunk
        if len(received) > limit:
            raise refusal
    return bytes(received)


async def fields(request: Request, shape: type[_Shape]) -> _Shape:
    """Of the JSON body or, for a GET, of the query."""
    try:
        if request.method == "GET":
            return msgspec.convert(dict(request.query_params), shape, strict=False)
        return msgspec.json.decode(await body(request, MAX_REQUEST_BYTES) or b"{}", type=shape)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"this request is malformed: {error}") from None
