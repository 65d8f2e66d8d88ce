"""The kinds of line in a backup, and a chat as such lines."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import msgspec

from forca.core.store.base import Dump, Record


class BadBackup(Exception):
    """The file cannot be restored. The message follows its name: "is cut off…"."""


class _Line(msgspec.Struct, omit_defaults=True):
    pass


class Header(_Line, tag="forca-backup"):
    format: int
    created: str = ""


class ChatLine(_Line, tag="chat"):
    """The lines up to the next chat belong to this one."""

    id: str
    alarms: dict[str, float] = {}
    events: tuple[str, ...] = ()


class RecordLine(_Line, tag="record"):
    key: str
    ttl: float | None = None
    value: msgspec.Raw = msgspec.Raw()
    base64: bytes | None = None

    def record(self) -> Record:
        return Record(bytes(self.value) if self.base64 is None else self.base64, self.ttl)


class TableLine(_Line, tag="table"):
    name: str
    points: dict[str, int]
    ttl: float | None = None


class Trailer(_Line, tag="end"):
    chats: int
    sha256: str


BodyLine = ChatLine | RecordLine | TableLine


def chat_lines(chat: str, dump: Dump) -> Iterator[BodyLine]:
    yield ChatLine(chat, dict(dump.alarms), tuple(dump.events))
    for key, record in dump.records.items():
        if _fits_in_a_line(record.value):
            yield RecordLine(key, record.ttl, value=msgspec.Raw(record.value))
        else:
            yield RecordLine(key, record.ttl, base64=record.value)
    for (name, ttl), rows in groupby(dump.points, lambda row: (row.table, row.ttl)):
        yield TableLine(name, {row.member: row.amount for row in rows}, ttl)


def _fits_in_a_line(value: bytes) -> bool:
    """Whether it is JSON that would read back byte for byte."""
    if b"\n" not in value and b"\r" not in value and value == value.strip():
        with suppress(ValueError, RecursionError):
            msgspec.json.decode(value.decode())
            return True
    return False
