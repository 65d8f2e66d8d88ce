"""Keeps sends that were held up from leaving all at once.

The sender spaces its sends, but those that wait for one picture to be drawn and uploaded come
free together, on top of the ones that are due then.
"""

import asyncio
from collections import deque
from collections.abc import Callable

SENDS = 30
WINDOW_SECONDS = 1.05


class Brake:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._booked: deque[float] = deque(maxlen=SENDS)

    def book(self) -> float:
        """Seconds until one more send fits. Never more than a window: this is no queue."""
        now = self._clock()
        free_at = self._booked[0] + WINDOW_SECONDS if len(self._booked) == SENDS else now
        wait = min(max(free_at - now, 0), WINDOW_SECONDS)
        self._booked.append(now + wait)
        return wait

    async def turn(self) -> None:
        if wait := self.book():
            await asyncio.sleep(wait)
