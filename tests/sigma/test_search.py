"""The search against brute force, which tries every letter and every all-in with no short cut."""

import math
import random
from functools import cache

import numpy as np
import pytest

from forca.core.letters import ALPHABET
from forca.core.sigma import Sigma, play
from forca.core.sigma.arena import play_all
from forca.core.sigma.baselines import Greedy
from forca.core.sigma.effort import EFFORTS, Effort
from forca.core.sigma.prior import list_prior
from forca.core.sigma.search import Search
from forca.core.sigma.shelf import Shelf

LETTERS = "abcdefg"


def brute_force(weights, lives, first=None):
    """The least weight lost, over all ways to play; optionally with the first letter given."""

    def after(letter, words, untried, lives):
        answers = {}
        for word in words:
            answers.setdefault(tuple(char == letter for char in word), []).append(word)
        return sum(
            least(tuple(part), untried - {letter}, lives - (not any(answer)))
            for answer, part in answers.items()
        )

    @cache
    def least(words, untried, lives):
        total = sum(weights[word] for word in words)
        if not lives:
            return total
        all_in = total - max(weights[word] for word in words)
        return min([all_in, *(after(letter, words, untried, lives) for letter in untried)])

    start = tuple(weights), frozenset(LETTERS), lives
    return after(first, *start) if first else least(*start)


def random_list(rng):
    length = rng.randint(2, 4)
    drawn = ("".join(rng.choices(LETTERS, range(7, 0, -1), k=length)) for _ in range(60))
    return sorted(set(drawn))


def lost(strategy, words, lives):
    return sum(not result.won for result in play_all(strategy, words, lives))


@pytest.mark.parametrize("seed", range(40))
def test_the_highest_effort_loses_exactly_what_brute_force_does(seed):
    rng = random.Random(seed)
    words, lives = random_list(rng), rng.randint(1, 4)
    sigma = Sigma(list_prior(words), EFFORTS["max"])
    assert lost(sigma, words, lives) == brute_force(dict.fromkeys(words, 1), lives)


@pytest.mark.parametrize("seed", range(20))
def test_each_letter_is_valued_as_brute_force_values_it_on_weighted_words(seed):
    rng = random.Random(seed)
    weights, lives = {word: rng.randint(1, 50) for word in random_list(rng)}, rng.randint(1, 4)
    shelf = Shelf.of(np.array(list(weights), "S"), np.array(list(weights.values()), float))
    search = Search(shelf, width=len(ALPHABET), steps=math.inf)
    for letter in LETTERS:
        loss = search.loss(ALPHABET.index(letter), list(range(len(LETTERS))), lives, math.inf)
        assert loss == pytest.approx(brute_force(weights, lives, letter), abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_planned_endgame_plays_as_each_move_would_afresh(seed):
    words = random_list(random.Random(seed))
    sigma = Sigma.from_words(words)
    for word in words:
        for turn in play(Sigma.from_words(words), word, lives=6):
            assert sigma.choose(turn.board) == turn.move.text


def test_searching_beats_playing_the_likeliest_letter():
    lists = [random_list(random.Random(seed)) for seed in range(20)]
    searched = sum(lost(Sigma.from_words(words), words, 3) for words in lists)
    assert searched < sum(lost(Greedy(list_prior(words)), words, 3) for words in lists)


def test_a_search_that_has_spent_its_steps_tries_one_letter_a_turn():
    lists = [random_list(random.Random(seed)) for seed in range(20)]
    shelves = [Shelf.of(np.array(words, "S"), np.ones(len(words))) for words in lists]
    spent, narrow, wide = (
        sum(Search(shelf, width, steps).loss(0, list(range(26)), 2, math.inf) for shelf in shelves)
        for width, steps in [(26, 0), (1, math.inf), (26, math.inf)]
    )
    assert spent == narrow > wide


def test_a_list_of_equals_is_searched_whole_whatever_the_word_limit():
    words = random_list(random.Random(1))
    sigma = Sigma(list_prior(words), Effort(width=26, words=2, steps=0, list_steps=math.inf))
    assert lost(sigma, words, 3) == brute_force(dict.fromkeys(words, 1), 3)
