"""Reads a backup one chat at a time. Only reaching the end proves that the file is whole."""

import codecs
import hashlib
import io
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from forca.core.store.backup.lines import (
    BadBackup,
    BodyLine,
    ChatLine,
    Header,
    RecordLine,
    Trailer,
)
from forca.core.store.base import FORMAT_VERSION, Dump, Points, Record
from forca.core.store.changes import check, rebuilding

MAX_LINE_CHARACTERS = 64 * 2**20
_MAX_HEADER_CHARACTERS = 1000
_LINE: msgspec.json.Decoder[BodyLine | Trailer] = msgspec.json.Decoder(BodyLine | Trailer)
# msgspec insists on the `type` field only when it has more than one kind to choose from.
_FIRST_LINE: msgspec.json.Decoder[Header | Trailer] = msgspec.json.Decoder(Header | Trailer)

_NOT_A_BACKUP = "is not a backup: give a file made by `forca backup`, unpacked if it is compressed"
_CUT_OFF = "is cut off before its end: copy it again, or use another backup"


def read_backup(file: BinaryIO) -> Iterator[tuple[str, Dump]]:
    """Yield each chat from the start of a seekable file, or raise `BadBackup`."""
    chat: ChatLine | None = None
    records: dict[str, Record] = {}
    points: list[Points] = []
    for line in _verified(_text_lines(file)):
        if isinstance(line, ChatLine):
            if chat:
                yield _assemble(chat, records, points)
            chat, records, points = line, {}, []
        elif chat is None:
            raise _damaged("it holds data that belongs to no chat")
        elif isinstance(line, RecordLine):
            records[line.key] = line.record()
        else:
            points += (Points(line.name, *entry, line.ttl) for entry in line.points.items())
    if chat:
        yield _assemble(chat, records, points)


def _assemble(chat: ChatLine, records: dict[str, Record], points: list[Points]) -> tuple[str, Dump]:
    dump = Dump(records, points, chat.alarms, chat.events)
    try:
        check(rebuilding(dump))
    except ValueError as error:
        raise _damaged(str(error)) from None
    return chat.id, dump


def _verified(lines: Iterator[tuple[int, bytes]]) -> Iterator[BodyLine]:
    """The lines between the header and the trailer."""
    _, header = next(lines, (0, b""))
    _check_header(header)
    digest, chats = hashlib.sha256(header + b"\n"), 0
    for number, text in lines:
        try:
            line = _LINE.decode(text)
        except (ValueError, RecursionError) as error:
            if "truncated" in str(error) and next(lines, None) is None:
                break
            raise _damaged(f"line {number} cannot be read") from None
        if isinstance(line, Trailer):
            if line != Trailer(chats, digest.hexdigest()):
                raise _damaged("its checksum does not match")
            if next(lines, None):
                raise _damaged(f"it goes on after its end, at line {number}")
            return
        digest.update(text + b"\n")
        chats += isinstance(line, ChatLine)
        yield line
    raise BadBackup(_CUT_OFF)


def _check_header(text: bytes) -> None:
    if not text:
        raise BadBackup("is empty: use another backup")
    try:
        header = _FIRST_LINE.decode(text)
        version = header.format if isinstance(header, Header) else 0
    except (ValueError, RecursionError):
        version = 0
    if version > FORMAT_VERSION:
        raise BadBackup(
            f"comes from a newer Forca Sigma (format {version}, and this one reads format "
            f"{FORMAT_VERSION}): upgrade Forca Sigma"
        )
    if version < 1:
        raise BadBackup(_CUT_OFF if text.startswith(b'{"type":"forca') else _NOT_A_BACKUP)


def _text_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Numbered lines in UTF-8, less what editors add: marks, blank lines and space at the ends."""
    file.seek(0)
    is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    # Bytes that do not decode are replaced, and so fail the checksum.
    text = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    try:
        number, limit = 0, _MAX_HEADER_CHARACTERS
        while line := text.readline(limit):
            number += 1
            if len(line) == MAX_LINE_CHARACTERS:
                raise _damaged(f"line {number} is too long")
            if content := line.strip():
                yield number, content.encode()
                limit = MAX_LINE_CHARACTERS
    finally:
        if not file.closed:
            text.detach()  # The file stays the caller's to close.


def _damaged(how: str) -> BadBackup:
    return BadBackup(f"is damaged or was edited ({how}): use an untouched copy")
