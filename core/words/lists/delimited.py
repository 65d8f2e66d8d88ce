"""Plain text to rows: finds the separator, and splits on it.

The `csv` module is not used, because one stray quote would swallow the rest of a typed list, and
because separators such as ` - ` are longer than a character.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from forca.core.words.lists.cells import clean, is_name, unmarked
from forca.core.words.lists.rows import MAX_CELL_LENGTH, MAX_ROWS, Records, share, too_many_entries
from forca.core.words.lists.titles import is_comment

_COMMA, _COLON = ",", r":(?!//|[*_]*$)"
_TIGHT_COMMA = re.compile(",(?! )")
# What people type between a word and its hint. The hint may well hold more of the same.
_TYPED = (r"[ \xa0](?:-{1,2}>?|[–—→])[ \xa0]|[–—](?=[A-Z ])", r"=>?", _COLON)
_SEPARATORS = (r"\t", ";", r"\|", _COMMA, *_TYPED)
_QUOTED = re.compile(r'"[^"]*"')
_QUOTED_FIELD = r' *+"((?:[^"]|""){0,4000}+)" *+'
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[;,\t]*$', re.MULTILINE | re.IGNORECASE)
_GROUP = re.compile(r"([^:,;]+):(.+[,;].+)")


def sample_lines(text: str) -> list[str]:
    """The first lines that say something, to judge a file by."""
    lines = (match[0][:MAX_CELL_LENGTH] for match in re.finditer(r"\S.*", text))
    return [line for line in islice(lines, 300) if not is_comment(line)]


def split_records(text: str) -> Records:
    """Each record's line number and cells."""
    if declared := _EXCEL_HINT.match(text):
        return _split(text[declared.end() :], re.escape(declared[1]))
    lines = [_past_marker(_QUOTED.sub("q", line)) for line in sample_lines(text)]
    if share(lines, _is_group) > 0.6:
        return _split_groups(text)
    separator = _choose_separator(lines)
    if separator in _TYPED:
        return _split_typed(text, separator, lines)
    if separator == _COMMA and len(lines) == 1:
        return _split_words(text)
    if separator == _COMMA and share(lines, _TIGHT_COMMA.search) > 0.6:
        return _split_tight(text, _usual_count(_TIGHT_COMMA, lines) + 1)
    return _split(text, separator or "(?!)")


def _past_marker(line: str) -> str:
    return unmarked(line).lstrip(" ")


def _choose_separator(lines: Sequence[str]) -> str | None:
    """The one on most lines; then the one that comes earliest, since words hold none."""
    found = {
        separator: [match.start() for line in lines if (match := re.search(separator, line))]
        for separator in _SEPARATORS
    }
    for punctuation in (_COMMA, _COLON):
        if not _separates(punctuation, lines):
            del found[punctuation]
    best = max(found, key=lambda separator: (len(found[separator]), -sum(found[separator])))
    return best if found[best] else None


def _separates(punctuation: str, lines: Sequence[str]) -> bool:
    """Commas and colons also occur in titles, proverbs and prose."""
    splits = [parts for line in lines if len(parts := re.split(punctuation, line, maxsplit=1)) > 1]
    after_a_word = share(splits, lambda parts: parts[0].count(" ") < 4 or parts[1][:1] != " ")
    return len(splits) >= 0.3 * len(lines) and after_a_word > 0.6


def _split(text: str, separator: str) -> Records:
    """Fields as in CSV, except that a quote with no proper end is ordinary text."""
    field = re.compile(rf"(?:{_QUOTED_FIELD}|(.*?))(?:({separator})|\n+|\Z)")
    line = start = 1
    cells: list[str] = []
    for match in field.finditer(text):
        quoted, plain, more = match.groups()
        cells.append(plain if quoted is None else quoted.replace('""', '"'))
        line += match[0].count("\n")
        if not more:
            yield start, cells
            start, cells = line, []


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _split_typed(text: str, separator: str, lines: Sequence[str]) -> Records:
    """Split no line more often than most lines are split."""
    pattern = re.compile(separator)
    usual = _usual_count(pattern, lines) if len(lines) > 1 else 0
    for number, line in _numbered_lines(text):
        line = line.strip()
        rest = _past_marker(line)
        first, *others = pattern.split(rest, maxsplit=usual)
        yield number, [line.removesuffix(rest) + first, *others]


def _usual_count(separator: re.Pattern[str], lines: Sequence[str]) -> int:
    counts = Counter(count for line in lines if (count := len(separator.findall(line))))
    return min(counts, key=lambda count: (-counts[count], count))


def _split_tight(text: str, width: int) -> Records:
    """Where fields are packed tight, a spare comma with a space belongs to an unquoted hint."""
    for number, cells in _split(text, _COMMA):
        spare = min(len(cells) - width, 20)
        joined = cells[:2]
        for cell in cells[2:]:
            if spare > 0 and cell.startswith(" "):
                joined[-1] += f",{cell}"
                spare -= 1
            else:
                joined.append(cell)
        yield number, joined


def _split_words(text: str) -> Records:
    """A lone `casa, bola` is two words, where a lone `casa;lar` is a word and its hint."""
    for number, cells in _split(text, _COMMA):
        if len(cells) == 2 and all(is_name(clean(cell)) for cell in cells):
            yield from ((number, [cell]) for cell in cells)
        else:
            yield number, cells


def _is_group(line: str) -> bool:
    match = _GROUP.fullmatch(line)
    items = [item.strip() for item in re.split("[,;]", match[2])] if match else []
    return share(items, is_name) > 0.75


def _split_groups(text: str) -> Records:
    """Lines like `Frutas: uva, pera, caju` become a heading and its words."""
    if text.count(",") + text.count(";") > MAX_ROWS:
        raise too_many_entries()
    for number, line in _numbered_lines(text):
        label, colon, words = line.rpartition(":")
        if colon:
            yield number, [f"{unmarked(label.strip())}:"]
        yield from ((number, [word]) for word in re.split("[,;]", words))
