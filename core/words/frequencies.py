"""How often words are written, read from the `wordfreq` package and kept in memory only."""

from dataclasses import dataclass

import numpy as np
import wordfreq
from numpy.typing import NDArray

from forca.core.letters import ALPHABET
from forca.core.words.rows import ENCODING, Rows, as_matrix, folded, locate, no_rows

_LONGEST = 24


@dataclass(frozen=True)
class _Table:
    keys: Rows
    spellings: Rows
    zipf: NDArray[np.float32]


class Frequencies:
    """One language's words, accents ignored, on the Zipf scale: 3 is once in a million words."""

    def __init__(self, language: str, size: str) -> None:
        # wordfreq's friendlier readers would keep every word as a Python string for good.
        bands = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
        centibels = np.repeat(np.arange(len(bands)), list(map(len, bands)))
        zipf = (9 - centibels / 100).astype(np.float32)
        words = np.concatenate([_as_rows(band) for band in bands if band])
        lengths = np.strings.str_len(words)
        self._tables = {}
        for length in range(1, _LONGEST + 1):
            chosen = np.flatnonzero(lengths == length)
            spellings = words[chosen].astype(f"S{length}")
            # Bands run from the commonest down, so the first of a key is its usual spelling.
            keys, first = np.unique(folded(spellings), return_index=True)
            plain = _only_letters(keys)
            first = first[plain]
            self._tables[length] = _Table(keys[plain], spellings[first], zipf[chosen[first]])

    def spellings(self, length: int) -> Rows:
        """The usual spelling of every word of this length, sorted by its folded spelling."""
        table = self._tables.get(length)
        return table.spellings if table else no_rows(length)

    def zipf(self, keys: Rows) -> NDArray[np.float32]:
        """The frequency of each folded word, or 0 where it was never seen."""
        table = self._tables.get(keys.itemsize)
        if table is None:
            return np.zeros(len(keys), np.float32)
        return np.append(table.zipf, np.float32(0))[locate(keys, table.keys)]


def _as_rows(words: list[str]) -> Rows:
    encoded = "\n".join(words).encode(ENCODING, "replace").split(b"\n")
    return np.array(encoded, f"S{_LONGEST + 1}")


def _only_letters(keys: Rows) -> NDArray[np.bool_]:
    letters = as_matrix(keys) - np.uint8(ord("a"))
    return np.asarray(letters.max(axis=1) < len(ALPHABET))
