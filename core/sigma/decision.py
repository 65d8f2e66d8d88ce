"""From a belief to a letter: the one that loses the fewest games, which may not be the likeliest.

The heavy words are searched to the end of the game. The light ones, too many to search, count
against a letter by the chance that it misses them.
"""

import math

from forca.core.letters import ALPHABET
from forca.core.sigma.belief import Belief
from forca.core.sigma.board import Board
from forca.core.sigma.effort import Effort
from forca.core.sigma.search import Search

LIFE = 0.2
"""Roughly what a life is worth, as a chance of winning, against a word that was not searched."""
LIGHT = 1e-3
"""A word is left out of the search when it weighs less than this, beside the heaviest."""
_TIE = 1e-13


def weigh_letters(belief: Belief, board: Board, effort: Effort) -> dict[str, float]:
    """The chance of losing after the likeliest letter, then after each that does better."""
    heavy = belief.likeliest.heavier_than(belief.likeliest.weights[0] * LIGHT)
    untried = [ALPHABET.index(letter) for letter in belief.ranked(board)]
    heavy_holding = heavy.holding()
    light_misses = belief.mass - heavy.mass - (belief.holding - heavy_holding)
    penalties = (light_misses.clip(min=0) * LIFE).tolist()
    search = Search(heavy, effort.width, effort.steps * max(len(heavy), effort.words))
    risks: dict[str, float] = {}
    best = math.inf
    for letter in untried[: effort.width]:
        limit = best - penalties[letter] - _TIE * belief.mass
        if limit > 0 and (heavy_holding[letter] or not risks):
            loss = search.loss(letter, untried, board.lives, limit)
            if loss < limit:
                best = loss + penalties[letter]
                risks[ALPHABET[letter]] = best / belief.mass
    return risks
