"""The game tree over a set of weighted words: how much of the weight must be lost, at best.

A depth-first search with branch and bound. Three facts keep it small: no more words than lives
are never lost; a letter whose miss loses nothing is as good as free, so nothing beats it; and a
letter is never worse than an all-in. With every letter in its width the search is exact.
"""

import struct
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from forca.core.letters import ALPHABET
from forca.core.sigma.shelf import Shelf

Words = tuple[int, ...]
"""Row numbers on the shelf, in rising order."""

_TOTAL = len(ALPHABET)
_MASSES = struct.Struct(f"<{_TOTAL + 1}I")
_UNITS = 2**31
# A step is the sorting of one word; setting up to sort takes about as long as this many.
_STEPS_OF_A_SPLIT = 30


class Search:
    """One search, with its own memory. Weights are whole units, so that ties are exact."""

    def __init__(self, shelf: Shelf, width: int, steps: float) -> None:
        self._shelf = shelf
        self._width = width
        self._steps_left = steps
        self._unit = shelf.mass / _UNITS
        weights = (shelf.weights / self._unit).astype("<u4").clip(min=1)
        self._weights: list[int] = weights.tolist()
        # A word is one long integer with its weight in the field of each letter it holds, and in
        # a last field. Adding words then totals all the letters at once, at the speed of C.
        holds = (shelf.masks[:, None] | 1 << _TOTAL) >> np.arange(_TOTAL + 1, dtype="<u4") & 1
        fields = (holds * weights[:, None]).astype("<u4").view(f"V{_MASSES.size}").ravel()
        self._fields = [int.from_bytes(word, "little") for word in fields.tolist()]
        self._places: dict[int, list[int]] = {}
        self._bounds: dict[tuple[Words, int], tuple[int, bool]] = {}

    def loss(self, letter: int, untried: Sequence[int], lives: int, limit: float) -> float:
        """The weight lost by playing this letter now, or any figure from `limit` up."""
        words = tuple(range(len(self._weights)))
        others = [other for other in untried if other != letter]
        missed, *hit = self._split(words, letter)
        ceiling = int(min(limit / self._unit + 1, 2 * _UNITS))
        loss = self._best(missed, others, lives - 1, ceiling)
        return self._add_hits(loss, hit, others, lives, ceiling) * self._unit

    def _best(self, words: Words, untried: list[int], lives: int, limit: int) -> int:
        """The least loss if that is below `limit`, and otherwise a lower bound from `limit` up."""
        if len(words) <= lives:
            return 0
        if not lives:
            return sum(map(self._weights.__getitem__, words))
        bound, exact = self._bounds.get((words, lives), (0, False))
        if exact or bound >= limit:
            return bound
        fields = sum(map(self._fields.__getitem__, words))
        masses = _MASSES.unpack(fields.to_bytes(_MASSES.size, "little"))
        total = masses[_TOTAL]
        ranked = sorted(filter(masses.__getitem__, untried), key=masses.__getitem__, reverse=True)
        width = self._width if self._steps_left > 0 else 1
        best, settled = limit, 0
        for rank, letter in enumerate(ranked):
            if rank - settled == width or (lives == 1 and total - masses[letter] >= best):
                break
            missed, *hit = self._split(words, letter)
            if not missed and len(hit) == 1:
                settled += 1
                continue
            others = ranked[settled:rank] + ranked[rank + 1 :]
            risk = self._best(missed, others, lives - 1, best)
            best = min(best, self._add_hits(risk, hit, others, lives, best))
            if not risk:
                break
        if settled == len(ranked):
            best = 0  # Spellings that differ only in their separators.
        self._bounds[words, lives] = (best, best < limit)
        return best

    def _add_hits(
        self, loss: int, parts: list[Words], untried: list[int], lives: int, limit: int
    ) -> int:
        for part in parts:
            if loss >= limit:
                break
            if len(part) > lives:
                loss += self._best(part, untried, lives, limit - loss)
        return loss

    def _split(self, words: Words, letter: int) -> list[Words]:
        """The words without the letter, and then the others, grouped by where they hold it."""
        places = self._places.get(letter)
        if places is None:
            places = self._places[letter] = self._shelf.places(ALPHABET[letter]).tolist()
        self._steps_left -= len(words) + _STEPS_OF_A_SPLIT
        parts: dict[int, list[int]] = defaultdict(list, {0: []})
        for word in words:
            parts[places[word]].append(word)
        return list(map(tuple, parts.values()))
