"""A list as a CSV file that a spreadsheet opens as plain text, and that reads back the same."""

import csv
import io
from collections.abc import Iterable

from forca.core.words.lists.cells import clean, guard_formula
from forca.core.words.lists.model import ListEntry


def export_list(entries: Iterable[ListEntry]) -> bytes:
    """UTF-8 with a byte-order mark and semicolons, which is what Brazilian Excel expects."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(("Palavra", "Dica", "Categoria"))
    for entry in entries:
        cells = (entry.word, entry.hint, entry.category)
        writer.writerow(guard_formula(clean(cell or "")) for cell in cells)
    return out.getvalue().encode("utf-8-sig")
