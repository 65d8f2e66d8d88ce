"""The content filter catches slurs and obscenities, and lets ordinary words through."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forca.core.words.offensive import is_offensive

OFFENSIVE = [
    *("porra", "merda", "caralho", "cu", "puta", "buceta", "viado", "traveco", "mongoloide", "fdp"),
    *("putas", "merdinha", "cuzões", "arrombadas", "fodendo", "fudeu", "caguei", "cagaram"),
    *("filho da puta", "foda-se", "vai tomar no cu", "seu macaco", "filha da égua", "pau duro"),
]
ORDINARY = [
    *("frango", "pinto", "rola", "pau-brasil", "piranha", "veado", "macaco", "galinha", "pica-pau"),
    *("cuscuz", "computador", "disputa", "reputação", "deputado", "cueca", "curso", "porrada"),
    *("bicho", "sapato", "escroto", "cornucópia", "enviado", "xote", "cacetinho", "preto", "negra"),
    *("cara de pau", "macaco-prego", "cavalo crioulo", "tambor de crioula", "pão duro", "broxa"),
]
seeded = settings(derandomize=True, max_examples=100)


@pytest.mark.parametrize("text", OFFENSIVE)
def test_slurs_and_obscenities_are_caught(text):
    assert is_offensive(text)


@pytest.mark.parametrize("text", [*ORDINARY, "", "  ", "123", "🙂", "привет"])
def test_ordinary_text_passes(text):
    assert not is_offensive(text)


@pytest.mark.parametrize(
    "text",
    ["PORRA", "pôrra", "cú", "cuzao", "porraaaa", "filho-da-puta", "_merda_", "mer\u200bda"],
)
def test_case_accents_and_punctuation_hide_nothing(text):
    assert is_offensive(text)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("innocent", "vulgar"), [("coco", "cocô"), ("coço", "cocô"), ("Cágado", "Cagado")]
)
def test_an_accent_tells_twins_apart(innocent, vulgar, form):
    assert not is_offensive(unicodedata.normalize(form, innocent))
    assert is_offensive(unicodedata.normalize(form, vulgar))


def test_an_innocent_word_does_not_join_its_neighbours_into_a_phrase():
    assert not is_offensive("pau, coco duro")


@seeded
@given(st.lists(st.sampled_from([*ORDINARY, "coco"])), st.sampled_from(OFFENSIVE), st.data())
def test_a_term_is_caught_anywhere_in_a_sentence(words, term, data):
    words.insert(data.draw(st.integers(0, len(words))), term)
    assert is_offensive(data.draw(st.sampled_from([" ", ", ", "-", "\n"])).join(words))


@seeded
@given(st.text())
def test_no_text_hides_a_term_that_follows_it(text):
    assert is_offensive(f"{text} merda")
