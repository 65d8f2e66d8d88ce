"""From a file's bytes to a word list."""

import csv

from forca.core.letters import tidy, word_problem
from forca.core.words.lists.decoding import decode
from forca.core.words.lists.model import (
    MAX_BYTES,
    ListEntry,
    ListRefused,
    Refusal,
    Skipped,
    SkipReason,
    WordList,
)


def read_list(data: bytes, filename: str = "") -> WordList:
    """Read an uploaded file or a pasted text, or raise `ListRefused`."""
    if len(data) > MAX_BYTES:
        raise ListRefused(Refusal.TOO_BIG, "it is larger than 1 MB")
    entries, skipped = [], []
    for line, cells in enumerate(csv.reader(decode(data).splitlines(), delimiter=";"), 1):
        word, hint, category, *_ = *cells, "", "", ""
        if not word or word == "palavra":
            continue
        if problem := word_problem(tidy(word)):
            skipped.append(Skipped(line, word, SkipReason(problem)))
        else:
            entries.append(ListEntry(tidy(word), hint or None, category or None))
    if not entries:
        raise ListRefused(Refusal.NO_WORDS, "it has no playable word")
    return WordList(tuple(entries), tuple(skipped))
