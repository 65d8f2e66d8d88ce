"""The spelling model against enumeration, on an alphabet small enough to list every word."""

import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from forca.core.letters import ALPHABET
from forca.core.sigma import Sigma
from forca.core.sigma.ngrams import EDGE, NGrams, Smoothing
from forca.core.sigma.prior import LIST_SMOOTHING
from forca.core.sigma.spelling import Blanks
from forca.core.words.rows import group_by_length

LETTERS = "abcd"
_rng = random.Random(0)
WORDS = sorted(
    {"".join(_rng.choices(LETTERS, [8, 4, 2, 1], k=_rng.randint(1, 7))) for _ in range(400)}
)
MODEL = NGrams.learn(group_by_length(WORDS).values(), LIST_SMOOTHING)


def chance_of(word, model=MODEL):
    chance, state = 1.0, model.start
    for symbol in [*map(ALPHABET.index, word), EDGE]:
        chance *= float(model.chance[state, symbol])
        state = model.follow[state, symbol]
    return chance


def enumerated(pattern, untried):
    fillings = product(*(untried if char == "_" else char for char in pattern))
    return {word: chance_of(word) for word in map("".join, fillings)}


def textbook_chance(word, smoothing):
    """The same model from its definition: recursion on strings, with no automaton."""
    following = {}
    for known in WORDS:
        text = f"^{known}$"
        for end in range(1, len(text)):
            for start in range(max(0, end - smoothing.context), end + 1):
                following.setdefault(text[start:end], Counter())[text[end]] += 1
    kept = {context for context, seen in following.items() if seen.total() >= smoothing.least_seen}

    def counts(context):
        result = dict(following[context])
        for longer in kept & {symbol + context for symbol in "^" + LETTERS}:
            for symbol, count in counts(longer).items():
                result[symbol] += count**smoothing.growth - following[longer][symbol]
        return result

    def chance(symbol, context):
        shorter = chance(symbol, context[1:]) if context else 1 / 27
        if context not in kept:
            return shorter
        seen = counts(context)
        withheld = {s: smoothing.discount * count**smoothing.growth for s, count in seen.items()}
        spare = smoothing.strength + sum(withheld.values())
        own = seen.get(symbol, 0) - withheld.get(symbol, 0)
        return (own + spare * shorter) / (smoothing.strength + sum(seen.values()))

    text = f"^{word}$"
    return math.prod(chance(text[end], text[:end]) for end in range(1, len(text)))


@pytest.mark.parametrize("smoothing", [Smoothing(2, 1), Smoothing(4, 3), Smoothing(7, 2)])
def test_the_automaton_is_the_model_it_claims_to_be(smoothing):
    model = NGrams.learn(group_by_length(WORDS).values(), smoothing)
    assert np.allclose(model.chance.sum(axis=1), 1)
    for word in ["a", "abab", "aabaaca", "dddd", "zebra"]:
        assert chance_of(word, model) == pytest.approx(textbook_chance(word, smoothing), rel=1e-4)


@pytest.mark.parametrize(
    ("pattern", "untried"), [("____", "abcd"), ("_a__a_", "bcd"), ("b___", "ad"), ("abba", "cd")]
)
def test_with_room_for_every_filling_the_posterior_equals_enumeration(pattern, untried):
    filled = Blanks(MODEL, pattern, untried).fill(most=1000)
    weights = dict(zip(filled.rows.astype(str).tolist(), filled.weights.tolist(), strict=True))
    assert weights == pytest.approx(enumerated(pattern, untried), rel=1e-5)


def test_with_room_for_few_it_stays_close():
    exact = enumerated("_______", LETTERS)
    filled = Blanks(MODEL, "_______", LETTERS).fill(most=1000)
    assert len(filled) <= 1000 < len(exact)
    assert filled.mass == pytest.approx(sum(exact.values()), rel=0.03)
    for letter, holding in zip(LETTERS, filled.holding(), strict=False):
        assert holding == pytest.approx(sum(p for w, p in exact.items() if letter in w), rel=0.05)


def test_sigma_states_the_enumerated_odds_when_no_known_word_fits():
    move = Sigma.from_words(WORDS).guess("_d__d__d", misses=ALPHABET[4:])
    exact = enumerated("_d__d__d", "abc")
    total = sum(exact.values())
    odds = {c: sum(p for word, p in exact.items() if c in word) / total for c in "abc"}
    assert move.candidates == 0
    assert dict(move.odds) == pytest.approx(odds, rel=1e-5)
