"""The everyday things that people think of, from the themed files in data/vocabulary.

A file holds `#` comment lines, tier lines (`[1]` for the first things anybody thinks of, down to
`[3]`), and entries separated by commas or line ends.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import resources

from forca.core.letters import fold, tidy, word_problem

TIERS = {"[1]": 1, "[2]": 2, "[3]": 3}


@dataclass(frozen=True, slots=True)
class Entry:
    """A word or phrase, with its best tier and the number of themes that list it."""

    spelling: str
    tier: int
    themes: int


def load_vocabulary() -> dict[str, Entry]:
    """The shipped entries, by folded spelling."""
    folder = resources.files("forca.data") / "vocabulary"
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return read_vocabulary(file.read_text("utf-8") for file in files if file.name.endswith(".txt"))


def read_vocabulary(themes: Iterable[str]) -> dict[str, Entry]:
    """Merge the texts of theme files. Of two spellings that fold alike, the better tier's stays."""
    entries: dict[str, Entry] = {}
    for text in themes:
        for spelling, tier in _listed(text):
            key = fold(spelling)
            known = entries.get(key, Entry(spelling, tier, 0))
            best = spelling if tier < known.tier else known.spelling
            entries[key] = Entry(best, min(tier, known.tier), known.themes + 1)
    return entries


def _listed(text: str) -> Iterator[tuple[str, int]]:
    tier = max(TIERS.values())
    for line in map(tidy, text.splitlines()):
        if line in TIERS:
            tier = TIERS[line]
        elif not line.startswith("#"):
            spellings = map(str.strip, line.split(","))
            yield from ((spelling, tier) for spelling in spellings if not word_problem(spelling))
