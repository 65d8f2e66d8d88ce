"""Sigma: one belief about the word, and one search for the letter that loses least."""

import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from types import MappingProxyType

import numpy as np

from forca.core.letters import ALPHABET, HIDDEN, SEPARATORS, fold
from forca.core.sigma.belief import Belief, believe
from forca.core.sigma.board import Board
from forca.core.sigma.decision import Effort, weigh_letters
from forca.core.sigma.move import Move, Strategy
from forca.core.sigma.portuguese import Fit, portuguese_prior
from forca.core.sigma.prior import Prior, list_prior
from forca.core.words.lexicon import Lexicon
from forca.core.words.rows import ENCODING

CERTAIN = 0.999
_REMEMBERED_MOVES = 2048
_LOADING = threading.Lock()


class Sigma(Strategy):
    """The same question always gets the same answer, from any thread."""

    def __init__(self, prior: Prior, effort: Effort) -> None:
        self._prior = prior
        self._effort = effort
        self._remembered = lru_cache(_REMEMBERED_MOVES)(self._think)

    @staticmethod
    def load(language: str = "pt") -> "Sigma":
        """Sigma as shipped. What it knows is read once for each process."""
        if language != "pt":
            raise ValueError(f"Sigma ships with 'pt' only, not {language!r}; see Sigma.from_words.")
        with _LOADING:
            return Sigma(_shipped_prior(), Effort(3, 100))

    @staticmethod
    def from_words(words: Iterable[str]) -> "Sigma":
        """A Sigma that knows these, equally likely, and falls back on how they are spelt."""
        return Sigma(list_prior(words), Effort(3, 3000))

    def choose(self, board: Board) -> str:
        return self._remembered(board).text

    def explain(self, board: Board) -> Move:
        return self._remembered(board)

    def _think(self, board: Board) -> Move:
        belief = believe(self._prior, board, self._effort.words)
        chances = belief.likeliest.weights / belief.mass
        bets = tuple(_as_shown(row, board) for row in belief.likeliest.rows[:3].tolist())
        odds = dict(zip(ALPHABET, belief.odds.tolist(), strict=True))
        odds = {c: odds[c] for c in sorted(board.untried, key=odds.__getitem__, reverse=True)}
        risks = {}
        if not self._prior.closed and chances[0] >= CERTAIN and board.pattern.count(HIDDEN) > 1:
            text, confidence = fold(bets[0]), min(float(chances[0]), 1)
        else:
            risks = weigh_letters(belief, board, self._effort)
            text = min(risks, key=risks.__getitem__)
            confidence = odds[text]
        return Move(
            text,
            confidence,
            belief.candidates,
            bets if belief.candidates else (),
            MappingProxyType(odds),
            _bits(belief),
            MappingProxyType(risks),
        )


def _bits(belief: Belief) -> float:
    chances = belief.likeliest.weights / belief.mass
    return float(-(chances * np.log2(chances)).sum())


def _as_shown(row: bytes, board: Board) -> str:
    """A known entry, with the separators that the board has."""
    pairs = zip(row.decode(ENCODING), board.pattern, strict=True)
    return "".join(shown if shown in SEPARATORS else char for char, shown in pairs)


@cache
def _shipped_prior() -> Prior:
    return portuguese_prior(Lexicon.load(), Fit.load())
