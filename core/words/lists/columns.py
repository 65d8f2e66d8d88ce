"""Works out what the columns of a table hold when no header says so."""

from collections.abc import Sequence
from dataclasses import dataclass

from forca.core.letters import fold, word_problem
from forca.core.words.lists.cells import MARKER, is_name, word_in
from forca.core.words.lists.headers import Role
from forca.core.words.lists.model import MAX_CATEGORY_LENGTH
from forca.core.words.lists.rows import Row, share

MAX_COLUMNS = 30
_SAMPLE_ROWS = 2000


@dataclass(frozen=True, slots=True)
class _Column:
    """A column's filled cells, measured as fractions of them."""

    index: int
    size: int
    playable: float
    names: float
    distinct: float
    short: float

    @classmethod
    def of(cls, index: int, cells: Sequence[str]) -> "_Column":
        return cls(
            index,
            size=len(cells),
            playable=share(cells, lambda cell: not word_problem(word_in(cell))),
            names=share(cells, is_name),
            distinct=len({fold(cell).rstrip(".") for cell in cells}) / len(cells),
            short=share(cells, lambda c: len(c) <= MAX_CATEGORY_LENGTH and c.count(" ") < 3),
        )

    @property
    def like_categories(self) -> bool:
        return self.distinct <= 0.75 and self.short >= 0.7


def guess_roles(rows: Sequence[Row], ignoring: Sequence[int] = ()) -> dict[Role, int]:
    """Word, hint, category is the usual order; only clear evidence overrules it."""
    columns = [column for column in _measure(rows) if column.index not in ignoring]
    if not columns:
        return {"word": 0}
    word = _word_column(columns)
    roles: dict[Role, int] = {"word": word.index}
    others = [column for column in columns if column is not word]
    if repeating := [column for column in others if column.like_categories]:
        # A column that says the same on every row is the last resort.
        category = min(repeating, key=lambda column: column.distinct * column.size < 2.5)
        roles["category"] = category.index
        others = [column for column in others if column not in repeating]
    elif len(others) > 1:
        category = max(others[1], others[0], key=lambda column: column.short)
        if category.short >= 0.7:
            roles["category"] = category.index
            others.remove(category)
    if others:
        roles["hint"] = others[0].index
    return roles


def is_grid_of_words(rows: Sequence[Row]) -> bool:
    """Whether every cell is a word of its own, as in `casa, bola, gato, pato`."""
    if len(rows) == 1:
        filled = [cell for cell in rows[0].filled if not MARKER.fullmatch(cell)]
        return len(filled) > 3 or (len(filled) == 3 and all(map(is_name, filled)))
    sample = rows[:200]
    cells = [cell for row in sample for cell in row.filled[:MAX_COLUMNS]]
    return (
        any(len(row.filled) > 3 for row in sample)
        and share(cells, is_name) > 0.85
        and len(set(cells)) > 0.9 * len(cells)
    )


def _measure(rows: Sequence[Row]) -> list[_Column]:
    """The columns that hold text, and not only bullets or the rows' numbers."""
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    columns: list[_Column] = []
    for index in range(MAX_COLUMNS):
        cells = [cell for row in sample if (cell := row.cell(index))]
        if cells and share(cells, MARKER.fullmatch) < 0.8:
            columns.append(_Column.of(index, cells))
    return columns


def _word_column(columns: Sequence[_Column]) -> _Column:
    fullest = max(column.size for column in columns)
    first, *others = [column for column in columns if column.size >= 0.6 * fullest]
    if first.size >= 3 and (first.like_categories or first.names < 0.35):
        for column in others:
            if column.names >= 0.75 and column.playable >= 0.75 and column.distinct > 0.8:
                return column
    return first
