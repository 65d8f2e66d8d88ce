"""Gathers the evidence about every single word of the lexicon, one length at a time.

A few hundred thousand words are *familiar*: somebody has written them, or they are everyday
vocabulary. The millions of other forms differ only in their kind, which keeps loading quick.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from forca.core.letters import MAX_LENGTH
from forca.core.sigma.board import words_of
from forca.core.sigma.features import FAMILY_BANDS, Evidence, Floats, kinds
from forca.core.words.forms import Forms
from forca.core.words.frequencies import Frequencies
from forca.core.words.lexicon import Lexicon
from forca.core.words.rows import (
    Indices,
    Rows,
    as_matrix,
    folded,
    from_matrix,
    group_by_length,
    locate,
    no_rows,
)


@dataclass(frozen=True)
class Survey:
    """The words of one length."""

    familiar: Rows
    evidence: Evidence
    forms: Rows
    kinds: NDArray[np.uint16]
    """The kind of each form; 0 for a compound, or a word that is familiar or already counted."""
    compounds: Rows


def survey(lexicon: Lexicon) -> Iterator[Survey]:
    english = Frequencies("en", "small")
    everyday = group_by_length(
        e.spelling for e in lexicon.vocabulary.values() if _single(e.spelling)
    )
    relatives = group_by_length(_relatives(lexicon))
    found = {}
    for length in range(1, MAX_LENGTH + 1):
        sources = [
            everyday.get(length, no_rows(length)),
            lexicon.frequencies.spellings(length),
            relatives.get(length, no_rows(length)),
        ]
        rows = np.concatenate(sources)
        keys, first = np.unique(folded(rows), return_index=True)
        forms = lexicon.forms.get(length) or _no_forms(length)
        found[length] = (rows[first], keys, forms, *_match(keys, forms))
    bands = _family_bands([(forms, at) for _, _, forms, at, _, _ in found.values()], lexicon)

    for length, (rows, keys, forms, at, tags, apart) in found.items():
        family = bands[forms.families]
        is_compound = _compounds(forms.words)
        kind = kinds(forms.tags, family)
        kind[is_compound | apart] = 0
        tier, themes, relative = np.zeros((3, len(keys)), np.float32)
        if length in everyday:
            listed = folded(everyday[length])
            entries = [lexicon.vocabulary[key.decode()] for key in listed.tolist()]
            tier[locate(listed, keys)] = [entry.tier for entry in entries]
            themes[locate(listed, keys)] = [entry.themes for entry in entries]
        if length in relatives:
            relative[locate(folded(relatives[length]), keys)] = 1
        # The web drops accents, so the dictionary's spelling wins where it has only one.
        respelt = (at >= 0) & (tier == 0) & ~np.append(apart, False)[at + 1]
        evidence = Evidence(
            tags,
            np.append(family, np.uint8(0))[at],
            lexicon.frequencies.zipf(keys),
            *_inflections(keys, lexicon.frequencies),
            english.zipf(keys),
            tier,
            themes,
            relative,
        )
        rows[respelt] = forms.words[at[respelt]]
        if len(keys) or len(kind):
            yield Survey(rows, evidence, forms.words, kind, forms.words[is_compound])


def _single(entry: str) -> bool:
    return entry.isalpha()


def _no_forms(length: int) -> Forms:
    return Forms(no_rows(length), np.zeros(0, np.uint8), np.zeros(0, np.int32))


def _relatives(lexicon: Lexicon) -> Iterator[str]:
    """The words of everyday phrases, and those phrases run together, as people also type them."""
    for entry in lexicon.vocabulary.values():
        if not _single(entry.spelling):
            words = words_of(entry.spelling)
            yield from words
            if len(words) == 2:
                yield "".join(words)


def _match(keys: Rows, forms: Forms) -> tuple[Indices, NDArray[np.uint8], NDArray[np.bool_]]:
    """Each key's first form and all its forms' tags; and which forms to count no further."""
    plain = folded(forms.words)
    at = locate(keys, plain)
    apart = np.zeros(len(plain), bool)
    apart[1:] = plain[1:] == plain[:-1]
    tags = np.append(forms.tags, np.uint8(0))
    for repeat in np.flatnonzero(apart)[::-1].tolist():
        tags[repeat - 1] |= tags[repeat]
    apart[at[at >= 0]] = True
    return at, tags[at], apart


def _family_bands(found: list[tuple[Forms, Indices]], lexicon: Lexicon) -> NDArray[np.uint8]:
    written = np.concatenate([forms.families[at[at >= 0]] for forms, at in found])
    size = max(int(forms.families.max()) for forms in lexicon.forms.values()) + 1
    digits = np.frexp(np.bincount(written, minlength=size))[1]
    return np.asarray(digits.clip(max=FAMILY_BANDS - 1), np.uint8)


def _compounds(rows: Rows) -> NDArray[np.bool_]:
    marked = np.zeros(len(rows), bool)
    marked[np.flatnonzero(as_matrix(rows) < ord("a")) // rows.itemsize] = True
    return marked


def _inflections(keys: Rows, frequencies: Frequencies) -> tuple[Floats, Floats, Floats]:
    """The frequency of each word's plural, singular and diminutive."""

    def changed(*endings: str) -> Floats:
        best = np.zeros(len(keys), np.float32)
        for old, _, new in (ending.encode().partition(b">") for ending in endings):
            stem = keys.itemsize - len(old)
            if stem > 1:
                which = np.flatnonzero(np.strings.endswith(keys, old))
                tail = np.tile(np.frombuffer(new, np.uint8), (len(which), 1))
                other = from_matrix(np.hstack([as_matrix(keys)[which, :stem], tail]))
                best[which] = np.maximum(best[which], frequencies.zipf(other))
        return best

    return (
        changed("a>as", "e>es", "i>is", "o>os", "u>us", "ao>oes", "r>res", "z>zes", "l>is", "m>ns"),
        changed("s>", "oes>ao", "res>r", "zes>z", "is>l", "ns>m"),
        changed("a>inha", "o>inho", "e>inho", "ca>quinha", "co>quinho", "ao>aozinho"),
    )
