"""JSON to drafts: arrays of words, of objects or of rows, and objects by category or by word."""

import json
import re
from collections.abc import Iterator
from typing import Any

from forca.core.letters import fold
from forca.core.words.lists.cells import clean
from forca.core.words.lists.headers import means_word, role_of, roles_in
from forca.core.words.lists.model import ListRefused, Refusal
from forca.core.words.lists.rows import MAX_CELL_LENGTH, MAX_ROWS, Budget, Draft, too_many_entries
from forca.core.words.lists.tables import read_table

MAX_DEPTH = 10

_OPENING = re.compile(
    r"(?:\s|//.*)*+(?:\{\s*(?:[\"}]|//)|\[\s*(?:[\"\[{]|//|\]\s*\Z|(?:[-\d.]+|null)\s*,))"
)
_STRING = r'"(?:[^"\\]|\\.?)*+"?'
_COMMENT_OR_LAST_COMMA = re.compile(rf"({_STRING})|//.*|,(?=\s*[\]}}])")
_WRAPPERS = {"lista", "list", "itens", "dados", "data", "entries", "categories", "forca"}
_ABOUT = {"titulo", "title", "nome", "name", "autor", "author", "idioma", "language", "total"}

_Found = tuple[str, str, str]


def is_json(text: str) -> bool:
    """Whether a text opens as JSON does. `[Frutas]` and `[1] casa` do not."""
    return bool(_OPENING.match(text))


def read_json(text: str) -> Iterator[Draft]:
    """The entries of a JSON text, numbered in order."""
    value = _parse(_COMMENT_OR_LAST_COMMA.sub(r"\1", text).strip())
    if isinstance(value, list) and value and all(map(_is_row, value)):
        rows = ((number, list(map(_text, row))) for number, row in enumerate(value, 1))
        yield from read_table(Budget().rows(rows))
    else:
        yield from (Draft(number, *found) for number, found in enumerate(_walk(value, ""), 1))


def _parse(text: str) -> Any:
    _check_shape(text)
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    values, position = [], 0
    try:
        # More than one value makes it JSON Lines.
        while start := re.compile(r"[^\s,]").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise ListRefused(Refusal.DAMAGED, f"its JSON is broken at line {error.lineno}") from error
    return values[0] if len(values) == 1 else values


def _check_shape(text: str) -> None:
    """Measure the nesting without recursion, before anything is built."""
    depth = 0
    for count, bracket in enumerate(re.sub(rf'{_STRING}|[^"\[\]{{}}]+', "", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise ListRefused(Refusal.TOO_DEEP, f"its JSON nests more than {MAX_DEPTH} levels deep")
        if count > 4 * MAX_ROWS:
            raise too_many_entries()


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _text(value: Any) -> str:
    """A scalar's text. Of several hints or categories, the first."""
    if isinstance(value, list) and value:
        return _text(value[0])
    return clean(value[:MAX_CELL_LENGTH]) if isinstance(value, str) else ""


def _walk(value: Any, category: str) -> Iterator[_Found]:
    if isinstance(value, dict):
        yield from _walk_object(value, category, in_array=False)
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict):
                yield from _walk_object(item, category, in_array=True)
            elif _is_row(item) and len(item) in {2, 3}:
                yield _text(item[0]), _text(item[1]), _text(item[2:]) or category
            else:
                yield from _walk(item, category)
    elif word := _text(value):
        yield word, "", category


def _walk_object(fields: dict[str, Any], category: str, in_array: bool) -> Iterator[_Found]:
    keys = list(fields)
    nested = [key for key in keys if isinstance(fields[key], list | dict)]
    plain = [key for key in keys if not isinstance(fields[key], list | dict)]
    named = {role: fields[keys[index]] for role, index in roles_in(keys).items()}
    wrappers = [key for key in nested if role_of(key) == "word" or fold(key) in _WRAPPERS]
    wrappers = wrappers or [key for key in nested if _holds_categories(key, fields[key])]
    if wrappers and (plain or len(nested) == len(wrappers) == 1):
        labels = roles_in(plain)
        label = labels.get("category", labels.get("word") if in_array else None)
        yield from _walk(
            fields[wrappers[0]], category if label is None else _text(fields[plain[label]])
        )
    elif named and (in_array or (len(named) > 1 and any(map(means_word, plain)))):
        unnamed = (fields[key] for key in plain if not role_of(key) and fold(key) != "id")
        word = named["word"] if "word" in named else next(unnamed, "")
        yield _text(word), _text(named.get("hint")), _text(named.get("category")) or category
    elif not nested:
        # `{"gato": "Mia"}` is a word and its hint; a record of unknown fields is neither.
        if not in_array or len(keys) == 1:
            yield from ((_text(key), _text(fields[key]), category) for key in keys)
        elif keys:
            yield "", _text(fields[keys[0]]), category
    elif all(fold(key) in _ABOUT for key in plain):
        for key in nested:
            yield from _walk_member(_text(key), fields[key], category)


def _holds_categories(key: str, value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else value
    return role_of(key) == "category" and all(isinstance(item, list | dict) for item in members)


def _walk_member(key: str, value: Any, category: str) -> Iterator[_Found]:
    """The key is a word if its value only describes one, and otherwise a category."""
    if isinstance(value, dict) and (roles := roles_in(value)) and "word" not in roles:
        details = list(value.values())
        named = {role: _text(details[index]) for role, index in roles.items()}
        yield key, named.get("hint", ""), named.get("category") or category
    else:
        yield from _walk(value, category if key.isdigit() else key)
