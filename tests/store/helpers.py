"""Shorthand for the store's tests."""

import asyncio
import time

import pytest

from forca.core.store.base import Change, Commit

CHAT = "telegram:-100123"
JOBS = "telegram:jobs"
SENDS = "telegram:sends"

every_store = pytest.mark.parametrize(
    "store_kind", ["sqlite", "redis", pytest.param("cluster", marks=pytest.mark.real_redis)]
)


async def put(store, chat=CHAT, **fields):
    """Commit on top of whatever is there."""
    version = (await store.read(chat, [])).version
    assert await store.commit(chat, Change(version, **fields)) is Commit.DONE


async def all_chats(store):
    return sorted([chat async for chat in store.chats()])


async def eventually(condition):
    deadline = time.monotonic() + 20
    while not await condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)
