"""From rows of cells to drafts, by the header where there is one. Text and sheets both end here."""

from collections.abc import Iterator, Sequence

from forca.core.words.lists.cells import MARKER
from forca.core.words.lists.columns import MAX_COLUMNS, guess_roles, is_grid_of_words
from forca.core.words.lists.headers import Role, means_word, roles_in
from forca.core.words.lists.rows import Draft, Row
from forca.core.words.lists.titles import count_titles, heading_of, is_comment

_MAX_ROWS_ABOVE_HEADER = 20


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the row that names the columns."""
    top = count_titles(rows)
    for index, row in enumerate(rows[:_MAX_ROWS_ABOVE_HEADER]):
        names = row.cells[:MAX_COLUMNS]
        roles = roles_in(names)
        if len(row.filled) < 2 or not roles:
            continue
        says_word = any(map(means_word, names))
        if len(roles) == 3 or (says_word and len(roles) == 2):
            return index
        # One known name is a header only at the top: lower down it is somebody's word or hint.
        says_hint = "hint" in roles and names[roles["hint"]].lower().rstrip("s") in {"dica", "hint"}
        if index == top and (says_word or says_hint or len(roles) == 2 or _says_category(row)):
            return index
    return None


def _says_category(row: Row) -> bool:
    return any(cell.lower() in {"categoria", "category"} for cell in row.cells[1:])


def read_table(rows: Sequence[Row]) -> Iterator[Draft]:
    """Every row as a draft or a title, except the header and rows with nothing to say."""
    header = find_header(rows)
    if header is not None:
        yield from (row.as_title() for row in rows[:header])
        body = [row for row in rows[header + 1 :] if row.cells != rows[header].cells]
        yield from _read_body(body, _named_roles(rows[header], body))
        return
    yield from (row.as_title() for row in rows if is_comment(row.filled[0]))
    rows = [row for row in rows if not is_comment(row.filled[0])]
    top = count_titles(rows)
    for row in rows[:top]:
        if not (row.filled[0].isdigit() or means_word(row.filled[0])):
            yield row.as_title()
    listed = [row for row in rows[top:] if not heading_of(row)]
    roles = None if is_grid_of_words(listed) else guess_roles(listed)
    yield from _read_body(rows[top:], roles)


def _named_roles(header: Row, body: Sequence[Row]) -> dict[Role, int]:
    roles = roles_in(header.cells[:MAX_COLUMNS])
    if "word" not in roles:
        roles["word"] = guess_roles(body, ignoring=list(roles.values()))["word"]
    return roles


def _read_body(rows: Sequence[Row], roles: dict[Role, int] | None) -> Iterator[Draft]:
    """With no roles, every cell is a word. A lone heading is a title; several are categories."""
    in_sections = sum(1 for row in rows if heading_of(row)) > 1
    section = ""
    for row in rows:
        if heading := heading_of(row):
            if in_sections:
                section = heading
            else:
                yield row.as_title()
        elif len(row.filled) == 1 and MARKER.fullmatch(row.filled[0]) and _is_blank(row, roles):
            continue
        elif roles is None:
            yield from (Draft(row.line, cell, category=section) for cell in row.filled)
        elif is_comment(row.cell(roles["word"])):
            yield row.as_title()
        else:
            hint, category = row.cell(roles.get("hint")), row.cell(roles.get("category"))
            yield Draft(row.line, row.cell(roles["word"]), hint, category or section)


def _is_blank(row: Row, roles: dict[Role, int] | None) -> bool:
    """A bullet or row number with nothing after it, as against a number given as a word."""
    return roles is None or not row.cell(roles["word"]).isdigit()
