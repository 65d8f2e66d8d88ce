"""Two simple rules on Sigma's own belief, to show what its search is worth."""

import numpy as np

from forca.core.sigma.belief import Belief
from forca.core.sigma.board import Board
from forca.core.sigma.effort import Effort
from forca.core.sigma.player import Sigma
from forca.core.sigma.prior import Prior
from forca.core.sigma.shelf import Shelf

_NO_SEARCH = Effort(width=1, words=2000, steps=0)


class Greedy(Sigma):
    """Plays the likeliest letter."""

    def __init__(self, prior: Prior) -> None:
        super().__init__(prior, _NO_SEARCH)

    def _decide(self, belief: Belief, board: Board) -> tuple[str, dict[str, float]]:
        return belief.ranked(board)[0], {}


class Entropy(Sigma):
    """Plays the letter whose answer tells most about the word; of equals, the likeliest."""

    def __init__(self, prior: Prior) -> None:
        super().__init__(prior, _NO_SEARCH)

    def _decide(self, belief: Belief, board: Board) -> tuple[str, dict[str, float]]:
        words = belief.likeliest
        ranked = belief.ranked(board)
        if len(words) == 1:
            return ranked[0], {}
        # A hundredth of a bit is not worth a life: on a word all but known, play its letters.
        return max(ranked, key=lambda letter: round(_information(words, letter), 2)), {}


def _information(words: Shelf, letter: str) -> float:
    """The entropy, in bits, of where the letter turns out to be."""
    _, answers = np.unique(words.places(letter), return_inverse=True)
    chances = np.bincount(answers, words.weights) / words.mass
    return float(-(chances * np.log2(chances)).sum())
