import numpy as np
import pytest

from forca.core.words.lexicon import Lexicon
from forca.core.words.rows import folded
from forca.core.words.vocabulary import Entry, read_vocabulary


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load()


def test_it_is_loaded_once(lexicon):
    assert Lexicon.load() is lexicon


@pytest.mark.parametrize(
    "word",
    [
        *("casa", "coração", "CORAÇÃO", "corac\u0327a\u0303o", "corações", "cantaríamos"),
        *("gatinho", "refazer", "sábia", "sabiá", "sabia", "Brasil", "guarda-chuva"),
        *("pão de queijo", "arroz à grega", "bolacha-d'água"),
    ],
)
def test_correct_words_are_spelled(lexicon, word):
    assert lexicon.spells(word)


@pytest.mark.parametrize(
    "word",
    [
        "coracao",
        "cása",
        "excessão",
        "pao de queijo",
        "guarda-xuva",
        "",
        "-",
        "c4sa",
        "дом",
        "a" * 99,
    ],
)
def test_wrong_words_are_not(lexicon, word):
    assert not lexicon.spells(word)


@pytest.mark.parametrize(
    "word", ["casa", "coracao", "CORAÇÃO", "almadra", "falamos", "guarda chuva", "lua-de-mel"]
)
def test_headwords_and_frequent_forms_are_common(lexicon, word):
    assert lexicon.is_common(word)


@pytest.mark.parametrize("word", ["opulentásseis", "xqzw", "kkkk", "casa xqzw", "", "🙂", "a" * 99])
def test_rare_forms_and_noise_are_not(lexicon, word):
    assert not lexicon.is_common(word)


def test_forms_are_sorted_as_look_ups_need(lexicon):
    for length, forms in lexicon.forms.items():
        keys = folded(forms.words)
        assert keys.itemsize == length
        assert np.all(keys[:-1] <= keys[1:])


def test_vocabulary_keeps_the_best_tier_and_counts_themes():
    birds = "# Aves, pássaros\n[1]\npato, Sabiá\n\n[3]\njoão-de-barro,\n"
    verbs = "[2]\nsabia\nr2d2"
    assert read_vocabulary([verbs, birds]) == {
        "pato": Entry("pato", 1, 1),
        "sabia": Entry("sabiá", 1, 2),
        "joao-de-barro": Entry("joão-de-barro", 3, 1),
    }
