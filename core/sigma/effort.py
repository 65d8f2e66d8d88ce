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


EFFORTS = {
    "quick": Effort(width=2, words=50, steps=50),
    "normal": Effort(width=4, words=150, steps=400),
    "deep": Effort(width=8, words=300, steps=5000),
    "max": Effort(width=len(ALPHABET), words=300, steps=math.inf),
}
DEFAULT_EFFORT = "normal"
