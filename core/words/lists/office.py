"""The text in Excel, LibreOffice and Word files, as numbered records. Nothing is evaluated.

Only cell text is wanted, so the XML is read directly: a spreadsheet library would also load
styles and drawings, with no bound on the time that takes.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from forca.core.words.lists.archive import Archive, attribute, damaged, local_name, number
from forca.core.words.lists.columns import MAX_COLUMNS
from forca.core.words.lists.model import MAX_BYTES
from forca.core.words.lists.rows import Records, unpacks_too_big

_MAX_SHEETS = 100
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")


def xlsx_sheets(archive: Archive) -> Iterator[tuple[str, Records]]:
    """The name and records of each visible sheet."""
    links = archive.xml("xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): _part_name(link) for link in links}
    shared = [
        _rich_text(item)
        for link in links
        if link.get("Type", "").endswith("/sharedStrings") and _part_name(link) in archive
        for item in archive.xml(_part_name(link))
    ]
    for sheet in archive.xml("xl/workbook.xml").findall("{*}sheets/{*}sheet")[:_MAX_SHEETS]:
        if sheet.get("state", "visible") == "visible":
            root = archive.xml(parts.get(attribute(sheet, "id"), ""))
            yield sheet.get("name", ""), _xlsx_records(root, shared)


def _part_name(link: Element) -> str:
    target = link.get("Target", "")
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _rich_text(item: Element) -> str:
    """Plain or formatted runs, without the phonetic guides that can sit beside them."""
    text = "".join("".join(run.itertext()) for run in item if local_name(run.tag) in {"t", "r"})
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)


def _xlsx_records(sheet: Element, shared: list[str]) -> Records:
    line = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        line = number(row.get("r", ""), line + 1)
        cells: list[str] = []
        for cell in row:
            # Empty cells are left out of the file; the reference says how many were.
            gap = min(_column(cell.get("r", "")), MAX_COLUMNS) - len(cells)
            cells += [*[""] * gap, _xlsx_text(cell, shared)]
        yield line, cells


def _column(reference: str) -> int:
    index = 0
    for letter in reference[:3].rstrip("0123456789"):
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


def _xlsx_text(cell: Element, shared: list[str]) -> str:
    kind = cell.get("t")
    for child in cell:
        name, value = local_name(child.tag), child.text or ""
        if name == "is":
            return _rich_text(child)
        if name == "v" and kind == "s":
            if (index := number(value, len(shared))) >= len(shared):
                raise damaged()
            return shared[index]
        if name == "v" and kind == "b":
            # Brazilian Excel turns these two words into booleans as they are typed.
            return "verdadeiro" if value == "1" else "falso"
        if name == "v" and kind != "e":
            return value
    return ""


def ods_sheets(content: Element) -> Iterator[tuple[str, Records]]:
    """The name and records of each sheet."""
    for table in content.findall("{*}body/{*}spreadsheet/{*}table")[:_MAX_SHEETS]:
        yield attribute(table, "name"), _ods_records(table)


def _ods_records(table: Element) -> Records:
    line = 1
    for row in table.iterfind(".//{*}table-row"):
        cells: list[str] = []
        for cell in row:
            text = " ".join(_odf_text(child) for child in cell if local_name(child.tag) == "p")
            repeats = number(attribute(cell, "number-columns-repeated"), 1)
            cells += [text] * min(repeats, max(MAX_COLUMNS - len(cells), 1))
        yield line, cells
        # A repeated row is blank or a duplicate, so once is enough.
        line += number(attribute(row, "number-rows-repeated"), 1)


def _odf_text(paragraph: Element) -> str:
    for element in paragraph.iter():
        if local_name(element.tag) == "table-row":
            raise damaged()
        if local_name(element.tag) in {"s", "tab", "line-break"}:
            element.text = " "
    return "".join(paragraph.itertext())


def docx_text(archive: Archive) -> str:
    """A Word document as lines, with tabs between the cells of a table."""
    lines = []
    for block in archive.xml("word/document.xml").iterfind("{*}body/*"):
        if local_name(block.tag) == "tbl":
            for row in block.iterfind("{*}tr"):
                cells = (" ".join(_docx_run(cell).split()) for cell in row.iterfind("{*}tc"))
                lines.append("\t".join(cells))
        else:
            bullet = "" if block.find("{*}pPr/{*}numPr") is None else "- "
            lines.append(bullet + _docx_run(block).removeprefix("\n"))
    if sum(map(len, lines)) + len(lines) > MAX_BYTES:
        raise unpacks_too_big()
    return "\n".join(lines)


def _docx_run(block: Element) -> str:
    pieces = []
    for element in block.iter():
        name = local_name(element.tag)
        if name == "t":
            pieces.append(element.text or "")
        elif name in {"p", "br"}:
            pieces.append("\n")
        elif name == "tab" and not element.attrib:
            pieces.append("\t")
    return "".join(pieces)
