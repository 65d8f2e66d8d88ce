import json

import pytest

from tests.words.lists.samples import (
    HEADER,
    ONLY_WORDS,
    ROWS,
    WITH_CATEGORIES,
    WITH_HINTS,
    WORDS,
    entries,
    skipped,
    words,
)

OBJECTS = [{"palavra": w, "dica": h, "categoria": c} for w, h, c in ROWS]
GROUPS = {group: [w for w, _, c in ROWS if c == group] for _, _, group in ROWS}


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (WORDS, ONLY_WORDS),
        ({"palavras": WORDS}, ONLY_WORDS),
        ({"titulo": "Aula", "versao": 2, "words": WORDS}, ONLY_WORDS),
        ([{"palavra": w, "dica": None} for w in WORDS], ONLY_WORDS),
        ({w: h for w, h, _ in ROWS}, WITH_HINTS),
        (GROUPS, WITH_CATEGORIES),
        ({"categorias": GROUPS}, WITH_CATEGORIES),
        ({"titulo": "Aula", **GROUPS}, WITH_CATEGORIES),
        ([{"nome": c, "palavras": ws} for c, ws in GROUPS.items()], WITH_CATEGORIES),
        ({"temas": [{"tema": c, "palavras": ws} for c, ws in GROUPS.items()]}, WITH_CATEGORIES),
        (OBJECTS, ROWS),
        ({"data": OBJECTS}, ROWS),
        ([{"id": 1, "Category": c, "WORD": w, "hints": [h, "x"]} for w, h, c in ROWS], ROWS),
        ([{"coisa": w, "dica": h, "tema": c} for w, h, c in ROWS], ROWS),
        ({w: {"dica": h, "categoria": c} for w, h, c in ROWS}, ROWS),
        ({g: [{"palavra": w, "dica": h} for w, h, c in ROWS if c == g] for g in GROUPS}, ROWS),
        (ROWS, ROWS),
        ([HEADER, *ROWS], ROWS),
    ],
)
def test_shapes(value, expected):
    assert entries(json.dumps(value)) == expected
    assert entries(json.dumps(value, indent=2, ensure_ascii=False).encode("utf-16")) == expected


def test_json_lines():
    assert entries("\n".join(map(json.dumps, OBJECTS))) == ROWS


def test_comments_and_trailing_commas_are_forgiven():
    assert entries('// aula\n[{"palavra": "site", "dica": "http://a,]",},\n]') == [
        ("site", "http://a,]", None)
    ]


def test_a_category_may_be_called_like_a_wrapper():
    assert entries('{"nomes": ["ana"], "cores": ["azul"]}') == [
        ("ana", None, "nomes"),
        ("azul", None, "cores"),
    ]
    assert words('{"nome": "Todos têm um", "tema": "Assunto", "gato": "Mia"}') == [
        "nome",
        "tema",
        "gato",
    ]


def test_items_that_are_not_words_are_reported():
    assert skipped('["casa", 42, {"dica": "Mia"}, "casa", {"x": 1, "y": 2}]') == [
        (2, "42", "digits"),
        (3, "Mia", "no_word"),
        (4, "casa", "duplicate"),
        (5, "1", "no_word"),
    ]
