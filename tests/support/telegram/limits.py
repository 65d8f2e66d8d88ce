"""Telegram's flood limits, as sliding windows. Edits count, and answers to taps do not."""

import math
from collections import defaultdict, deque

from tests.support.telegram.errors import too_many

# (messages, seconds)
ANY_CHAT = (1, 1.0)
GROUP = (20, 60.0)
OVERALL = (30, 1.0)


class Limits:
    def __init__(self, clock, *, in_chats=True, overall=True):
        self.in_chats = in_chats
        self.overall = overall
        self._clock = clock
        self._sent = defaultdict(lambda: deque(maxlen=GROUP[0]))
        self._sent_anywhere = deque(maxlen=OVERALL[0])

    def spend(self, chat):
        """Count one message, or refuse it with a 429."""
        now, sent = self._clock(), self._sent[chat.id]
        windows = [(self._sent_anywhere, OVERALL)] if self.overall else []
        if self.in_chats:
            windows += [(sent, ANY_CHAT)] if chat.private else [(sent, ANY_CHAT), (sent, GROUP)]
        waits = [times[-n] + span - now for times, (n, span) in windows if len(times) >= n]
        if (wait := max(waits, default=0)) > 0:
            raise too_many(math.ceil(wait))
        sent.append(now)
        self._sent_anywhere.append(now)
