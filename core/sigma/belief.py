"""The prior, given a board: how likely each word is, and each letter.

A single word is a known one or a new one. A phrase is a known one, or else put together from
words that are each known or new, and that share nothing but the letters tried.
"""

import re
from dataclasses import dataclass
from functools import reduce

import numpy as np

from forca.core.letters import HIDDEN, SEPARATORS
from forca.core.sigma.board import Board
from forca.core.sigma.prior import Prior, Shelves
from forca.core.sigma.shelf import Odds, Shelf
from forca.core.sigma.spelling import Blanks
from forca.core.words.rows import as_matrix, from_matrix

# How many new words are spelt out, from when they hardly matter to when they are all there is.
FEWEST_FILLINGS, MOST_FILLINGS = 48, 3000
_WORD = re.compile(f"[^{re.escape(SEPARATORS)}]+")


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    """Weights here are the prior's, so `mass` is the evidence for the board."""

    likeliest: Shelf
    """The heaviest whole entries, heaviest first."""
    holding: Odds
    """For each letter, the weight of all entries that hold it, on the shelf or not."""
    mass: float
    candidates: int
    """How many known words fit."""

    @property
    def odds(self) -> Odds:
        return (self.holding / self.mass).clip(max=1)


def believe(prior: Prior, board: Board, count: int) -> Belief:
    """The belief about a board, with its `count` likeliest entries spelt out."""
    if not board.is_phrase:
        return _about_word(prior, prior.entries, board.pattern, board, count)
    known = _fitting(prior.phrases, board.pattern, board)
    if prior.closed and len(known):
        return _summary(known, count, len(known))
    composed = _composed(prior, board, count)
    return Belief(
        Shelf.join([known, composed.likeliest]).merged().likeliest(count),
        known.holding() + composed.holding,
        known.mass + composed.mass,
        max(len(known), composed.candidates),
    )


def _fitting(shelves: Shelves, pattern: str, board: Board) -> Shelf:
    tried = board.tried
    found = [shelf.fitting(pattern, tried) for shelf in shelves.get(len(pattern), ())]
    return Shelf.join(found) if found else Shelf.empty(len(pattern))


def _summary(shelf: Shelf, count: int, candidates: int) -> Belief:
    return Belief(shelf.likeliest(count), shelf.holding(), shelf.mass, candidates)


def _about_word(prior: Prior, shelves: Shelves, pattern: str, board: Board, count: int) -> Belief:
    known = _summary(fitting := _fitting(shelves, pattern, board), count, len(fitting))
    if prior.closed and known.candidates:
        return known
    blanks = Blanks(prior.spelling(), pattern, board.untried)
    rough = prior.unknown * blanks.rough_mass
    share = rough / (rough + known.mass)
    new = blanks.fill(FEWEST_FILLINGS + int(MOST_FILLINGS * share)).scaled(prior.unknown)
    return Belief(
        Shelf.join([known.likeliest, new.likeliest(count)]).merged().likeliest(count),
        known.holding + new.holding(),
        known.mass + new.mass,
        known.candidates,
    )


def _composed(prior: Prior, board: Board, count: int) -> Belief:
    """The belief that each word of the phrase was chosen by itself."""
    phrases = Shelf.of(np.array([board.pattern.encode()]), np.ones(1))
    beliefs, candidates = [], 0
    for word in _WORD.finditer(board.pattern):
        belief = _about_word(prior, prior.parts, word[0], board, count)
        beliefs.append(belief)
        candidates += belief.candidates if HIDDEN in word[0] else 0
        phrases = _extended(phrases, belief.likeliest.scaled(1 / belief.mass), word.start(), count)
    # Sixty letters that nobody would write can have a chance too small for a float.
    mass = max(float(np.prod([belief.mass for belief in beliefs])), 1e-250)
    lacking = reduce(np.multiply, [1 - belief.odds for belief in beliefs])
    return Belief(phrases.scaled(mass), (1 - lacking) * mass, mass, candidates)


def _extended(phrases: Shelf, words: Shelf, start: int, count: int) -> Shelf:
    """The likeliest ways to write one of these words into one of these phrases, both sorted."""
    # The pair of ranks (i, j) has i * j pairs at least as heavy, so few pairs need weighing.
    partners = np.minimum(count // np.arange(1, len(phrases) + 1), len(words))
    phrase = np.repeat(np.arange(len(phrases)), partners)
    word = np.arange(len(phrase)) - np.repeat(partners.cumsum() - partners, partners)
    letters = as_matrix(phrases.rows)[phrase]
    letters[:, start : start + words.rows.itemsize] = as_matrix(words.rows)[word]
    masks = phrases.masks[phrase] | words.masks[word]
    weights = phrases.weights[phrase] * words.weights[word]
    return Shelf(from_matrix(letters), masks, weights).likeliest(count)
