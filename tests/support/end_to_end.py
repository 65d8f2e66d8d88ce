"""What the end-to-end tests of both platforms have in common."""

import pytest

from forca.core.words.bank import Bank, Category, Entry

on_both_stores = pytest.mark.parametrize("store_kind", ["sqlite", "redis"], indirect=True)

# One word in each, so that a test names its word by its category.
BANK = Bank(
    Category(key, name, emoji, (Entry(word, hint, key),))
    for key, name, emoji, word, hint in [
        ("animais", "Animais", "🐾", "gato", "Mia no telhado"),
        ("corpo", "Corpo humano", "🫀", "coração", "Bate no peito"),
        ("comidas", "Comidas", "🍛", "pão de queijo", "Orgulho mineiro"),
    ]
)
