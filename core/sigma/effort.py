"""How much of the game tree Sigma searches. Limits count work, never time, so moves repeat."""

import math
from dataclasses import dataclass

from forca.core.letters import ALPHABET


@dataclass(frozen=True)
class Effort:
    width: int
    """How many of the likeliest letters are tried at each turn."""
    words: int
    """How many of the likeliest words are played out. A list of equals is played out whole."""
    steps: float
    """After this many steps for each word, the rest of a search tries one letter a turn."""
    exact: int = 0
    """With no more words than this, every letter is tried."""

    def width_for(self, words: int) -> int:
        return len(ALPHABET) if words <= self.exact else self.width

    def steps_for(self, words: int) -> float:
        return self.steps * max(words, self.words)


EFFORTS = {
    "quick": Effort(width=2, words=50, steps=50),
    "normal": Effort(width=4, words=150, steps=700),
    "deep": Effort(width=6, words=300, steps=5000),
    "max": Effort(width=10, words=300, steps=math.inf, exact=100),
}
DEFAULT_EFFORT = "normal"
