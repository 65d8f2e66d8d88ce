"""python-telegram-bot's HTTP layer, on aiohttp, which takes far less CPU a call than httpx.

The token is in every URL, so no error raised here quotes one.
"""

import json
import urllib.request
from contextlib import suppress
from typing import Any

import aiohttp
import msgspec
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

_JSON = {"Content-Type": "application/json"}
_MAX_REPLY_BYTES = 16 * 2**20


class Transport(BaseRequest):
    """A pool of connections to one server. `seconds` bounds a whole call, queueing included."""

    def __init__(self, root: str, *, connections: int, seconds: float) -> None:
        self._connections = connections
        self._seconds = seconds
        self._proxy = _proxy_for(URL(root))
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return self._seconds

    async def initialize(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=self._connections),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=self._seconds),
            proxy=self._proxy,
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        assert self._session, "initialize() comes first"
        try:
            body = _body(request_data)
            async with self._session.request(
                method, url, allow_redirects=False, **body
            ) as response:
                if (response.content_length or 0) > _MAX_REPLY_BYTES:
                    raise NetworkError("The reply is too large")
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientConnectorError as error:
            raise NetworkError(f"Cannot connect to {error.host}:{error.port}") from None
        except aiohttp.ClientError as error:
            raise NetworkError(f"The connection failed with {type(error).__name__}") from None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        reply = decode(payload)
        if not isinstance(reply, dict):
            raise NetworkError("The reply is not from a Bot API server")
        slim(reply.get("result"))
        return reply


# All that the adapter reads of a message. The library takes longer to build a board's keyboard
# than the bot takes to play the move, and fails on kinds of content that are newer than it is.
_MESSAGE_FIELDS = frozenset(
    {
        *("message_id", "date", "chat", "from", "sender_chat", "is_automatic_forward"),
        *("message_thread_id", "is_topic_message", "reply_to_message"),
        *("text", "caption", "document", "photo", "migrate_to_chat_id", "migrate_from_chat_id"),
    }
)


def slim(message: object) -> None:
    """Strip a raw message, in place, of what nobody reads. Anything else is left as it is."""
    if isinstance(message, dict) and "message_id" in message:
        for field in message.keys() - _MESSAGE_FIELDS:
            del message[field]
        slim(message.get("reply_to_message"))


def decode(payload: bytes) -> object:
    """The JSON value, or None if it is not one."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(payload)
    with suppress(ValueError, RecursionError):
        # Half of an emoji is legal JSON that msgspec refuses. It becomes a question mark.
        text = json.dumps(json.loads(payload.decode(errors="replace")), ensure_ascii=False)
        return json.loads(text.encode(errors="replace"))
    return None


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    if not data.contains_files:
        return {"data": msgspec.json.encode(data.parameters), "headers": _JSON}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for name, (filename, content, mime_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=mime_type)
    return {"data": form}


def _proxy_for(root: URL) -> str | None:
    """The environment's proxy. aiohttp would look it up again, in a thread, on every call."""
    if urllib.request.proxy_bypass(root.host or ""):
        return None
    return urllib.request.getproxies().get(root.scheme)
