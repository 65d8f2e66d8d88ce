"""A new file can be read and written at once, as a bot's workers do on its very first start."""

import asyncio

from forca.core.store import open_store


async def test_the_first_reads_race_the_first_write(tmp_path):
    for attempt in range(40):
        store = await open_store(None, tmp_path / str(attempt))
        try:
            claims = await asyncio.gather(*(store.claim(queue, 1, 1, 1) for queue in "ab"))
        finally:
            await store.close()
        assert [claim.chats for claim in claims] == [[], []]
