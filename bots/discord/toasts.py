"""Takes the answers to moves away again, so that they do not push the board off the screen.

This is a courtesy kept in memory: a note that is forgotten stays until its reader dismisses it.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from forca.bots.discord.failures import FAILURES

TOAST_SECONDS = 5
MAX_TOASTS = 2000

Remover = Callable[[], Awaitable[None]]


class Toasts:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._shown: deque[tuple[float, Remover]] = deque(maxlen=MAX_TOASTS)

    def add(self, remove: Remover) -> None:
        self._shown.append((self._clock() + TOAST_SECONDS, remove))

    async def sweep(self, *, everything: bool = False) -> None:
        due = []
        while self._shown and (everything or self._shown[0][0] <= self._clock()):
            due.append(self._shown.popleft()[1])
        await asyncio.gather(*map(_try, due))

    async def run(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.5)
            await self.sweep(everything=stop.is_set())


async def _try(remove: Remover) -> None:
    with suppress(*FAILURES):
        async with asyncio.timeout(2):
            await remove()
