"""A short, bounded memory. It only ever saves calls: forgetting loses nothing."""

import time
from collections import OrderedDict
from collections.abc import Hashable


class Memo:
    """The latest `size` keys, each for `seconds`."""

    def __init__(self, seconds: float, size: int = 2000) -> None:
        self._seconds = seconds
        self._size = size
        self._expiry: OrderedDict[Hashable, float] = OrderedDict()

    def add(self, key: Hashable) -> None:
        self._expiry[key] = time.monotonic() + self._seconds
        self._expiry.move_to_end(key)
        if len(self._expiry) > self._size:
            self._expiry.popitem(last=False)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._expiry and self._expiry[key] > time.monotonic()
