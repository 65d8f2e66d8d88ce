"""A list as a CSV file for a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from forca.core.words.lists.model import ListEntry


def export_list(entries: Iterable[ListEntry]) -> bytes:
    """UTF-8 with a byte-order mark and semicolons, which is what Brazilian Excel expects."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(("palavra", "dica", "categoria"))
    for entry in entries:
        cells = (entry.word, entry.hint or "", entry.category or "")
        writer.writerow(f"'{cell}" if cell.startswith(tuple("=+-@")) else cell for cell in cells)
    return out.getvalue().encode("utf-8-sig")
