"""Puts a text's lines in one plain form before they are split. No line changes its number."""

import re
from itertools import islice, pairwise

from forca.core.words.lists.cells import MARKER
from forca.core.words.lists.rows import MAX_CELL_LENGTH, share
from forca.core.words.lists.titles import is_comment

_LINE_END = re.compile(r"\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_CODE_FENCE = re.compile(r"^```[a-z]*$|\A```|```\n*+\Z", re.MULTILINE)
_BEFORE_A_TAB = re.compile(r"^([^\t\n]{1,8})\t(?= *\S)", re.MULTILINE)
_BARE_NUMBER = re.compile(r"^(\d{1,5}) (?=[^\W\d])", re.MULTILINE)


def plain_lines(text: str) -> str:
    text = _CODE_FENCE.sub("", _LINE_END.sub("\n", text))
    lines = sample_lines(text)
    tabbed = [line for line in lines if "\t" in line.strip()]
    if all(map(_has_tabbed_marker, tabbed)) and '\t"' not in text:
        # Word puts a tab after each bullet, and it separates no columns.
        text = _BEFORE_A_TAB.sub(lambda m: f"{m[1]}) " if m[1].isdigit() else _untab(m[0]), text)
    numbers = [int(match[1]) for line in lines if (match := _BARE_NUMBER.match(line))]
    if share(list(pairwise(numbers)), lambda pair: pair[1] == pair[0] + 1) > 0.8:
        # Only their counting up tells `7 gato` from `7 de setembro`.
        text = _BARE_NUMBER.sub(r"\1. ", text)
    return text


def sample_lines(text: str) -> list[str]:
    """The first lines that say something, to judge a file by."""
    lines = (match[0][:MAX_CELL_LENGTH] for match in re.finditer(r"\S.*", text))
    return [line for line in islice(lines, 300) if not is_comment(line)]


def _has_tabbed_marker(line: str) -> bool:
    return bool(MARKER.fullmatch(line.partition("\t")[0]))


def _untab(start: str) -> str:
    return start.replace("\t", " ") if _has_tabbed_marker(start) else start
