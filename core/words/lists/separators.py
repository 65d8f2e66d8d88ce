"""Decides what separates the fields of a text, from a sample of its lines."""

import re
from collections import Counter
from collections.abc import Sequence

from forca.core.words.lists.cells import is_name
from forca.core.words.lists.rows import share

COMMA = ","
_COLON = r":(?!//|[*_]*$)"
# What people type between a word and its hint. The hint may well hold more of the same.
TYPED = (r"[ \xa0](?:-{1,2}>?|[–—→])[ \xa0]|[–—](?=[A-Z ])", r"=>?", _COLON)
_SEPARATORS = (r"\t", ";", r"\|", COMMA, *TYPED)
_ROW_OF_WORDS = re.compile(r"(?:[^,;:=|\t]+[,;]){3,}[^,;]*")
_GROUP = re.compile(r"[^:,;]+:(.+[,;].+)")


def choose_separator(lines: Sequence[str]) -> str | None:
    """A pattern: the one on most lines, then the one that comes earliest, as words hold none."""
    if len(lines) == 2 and not re.search("[,;]", lines[0]) and _ROW_OF_WORDS.fullmatch(lines[1]):
        # A title above a single line of words must not have an equal say.
        lines = lines[1:]
    found = {
        separator: [match.start() for line in lines if (match := re.search(separator, line))]
        for separator in _SEPARATORS
    }
    for punctuation in (COMMA, _COLON):
        if not _separates(punctuation, lines):
            del found[punctuation]
    best = max(found, key=lambda separator: (len(found[separator]), -sum(found[separator])))
    return best if found[best] else None


def _separates(punctuation: str, lines: Sequence[str]) -> bool:
    """Commas and colons also occur in titles, proverbs and prose."""

    def follows_a_word(line: str) -> bool:
        before, after = re.split(punctuation, line, maxsplit=1)
        paragraph = punctuation == COMMA and len(after) > 100 and ". " in after
        return not after.startswith(" ") or (before.count(" ") < 4 and not paragraph)

    having = [line for line in lines if re.search(punctuation, line)]
    return len(having) >= 0.3 * len(lines) and share(having, follows_a_word) > 0.6


def usual_count(separator: str, lines: Sequence[str]) -> int:
    """How often the separator most commonly occurs in a line that has it."""
    counts = Counter(count for line in lines if (count := len(re.findall(separator, line))))
    return min(counts, key=lambda count: (-counts[count], count))


def lists_names(text: str) -> bool:
    """Whether a text is names with commas between them, and no descriptions."""
    return share([item for part in re.split("[,;]", text) if (item := part.strip())], is_name) > 0.8


def is_group(line: str) -> bool:
    """Whether a line is like `Frutas: uva, pera, caju`."""
    match = _GROUP.fullmatch(line)
    return match is not None and lists_names(match[1])
