"""The health and metrics endpoints."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from forca.bots.errors import HostError
from forca.bots.settings import parse_address
from forca.core.service.records import SHARED_CHAT
from forca.core.store.base import Store, StoreError


@asynccontextmanager
async def monitoring(
    listen: str | None, store: Store, connected: Mapping[str, bool]
) -> AsyncIterator[None]:
    """Healthy means that the store answers and at least one platform is being served."""
    if listen is None:
        yield
        return
    host, port = parse_address("FORCA_MONITOR_LISTEN", listen)

    async def health(request: web.Request) -> web.Response:
        store_answers = await _answers(store)
        status = 200 if store_answers and any(connected.values()) else 503
        return web.json_response({"store": store_answers, **connected}, status=status)

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise HostError(
                f"FORCA_MONITOR_LISTEN cannot use {listen}: {error.strerror}. Choose another."
            ) from None
        yield
    finally:
        await runner.cleanup()


async def _answers(store: Store) -> bool:
    try:
        await store.read(SHARED_CHAT, [])
    except StoreError:
        return False
    return True
