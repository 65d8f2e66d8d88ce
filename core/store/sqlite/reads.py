"""Queries about chats. What has expired is hidden here until housekeeping removes it."""

import time
from collections.abc import Sequence
from sqlite3 import Connection

from forca.core.store.base import Dump, Points, Record, Snapshot, Standings

_ALIVE = "(expires IS NULL OR expires > ?)"


def version(db: Connection, chat: str) -> int:
    row = db.execute("SELECT version FROM chats WHERE chat = ?", (chat,)).fetchone()
    return row[0] if row else 0


def seen(db: Connection, chat: str, event: str | None) -> bool:
    if event is None:
        return False
    query = "SELECT 1 FROM events WHERE chat = ? AND event = ? AND expires > ?"
    return db.execute(query, (chat, event, time.time())).fetchone() is not None


def snapshot(db: Connection, chat: str, keys: Sequence[str], event: str | None) -> Snapshot:
    query = f"SELECT value FROM records WHERE chat = ? AND key = ? AND {_ALIVE}"
    now = time.time()
    records = {key: value for key in keys for (value,) in db.execute(query, (chat, key, now))}
    return Snapshot(version(db, chat), records, seen(db, chat, event))


def standings(db: Connection, chat: str, table: str, top: int, member: str | None) -> Standings:
    query = f"SELECT id FROM tables WHERE chat = ? AND name = ? AND {_ALIVE}"
    table_id = db.execute(query, (chat, table, time.time())).fetchone()
    if table_id is None:
        return Standings([], None, 0)
    best = db.execute(
        "SELECT member, amount FROM points WHERE table_id = ? ORDER BY amount DESC, member LIMIT ?",
        (*table_id, max(top, 0)),
    ).fetchall()
    own = db.execute(
        """SELECT (SELECT 1 + count(*) FROM points
                   WHERE table_id = own.table_id AND amount > own.amount), amount
           FROM points AS own WHERE table_id = ? AND member = ?""",
        (*table_id, member),
    ).fetchone()
    (size,) = db.execute("SELECT count(*) FROM points WHERE table_id = ?", table_id).fetchone()
    return Standings(best, own, size)


def dump(db: Connection, chat: str) -> Dump:
    now = time.time()
    records = db.execute(
        f"SELECT key, value, expires - ? FROM records WHERE chat = ? AND {_ALIVE} ORDER BY key",
        (now, chat, now),
    )
    points = db.execute(
        f"""SELECT name, member, amount, expires - ? FROM tables JOIN points ON table_id = id
            WHERE chat = ? AND {_ALIVE} ORDER BY name, member""",
        (now, chat, now),
    )
    events = db.execute(
        "SELECT event FROM events WHERE chat = ? AND expires > ? ORDER BY number", (chat, now)
    )
    return Dump(
        {key: Record(value, ttl) for key, value, ttl in records},
        [Points(*row) for row in points],
        dict(db.execute("SELECT queue, at FROM alarms WHERE chat = ?", (chat,))),
        tuple(event for (event,) in events),
    )


def chats_from(db: Connection, first: str, limit: int) -> list[str]:
    query = "SELECT chat FROM chats WHERE chat >= ? ORDER BY chat LIMIT ?"
    return [chat for (chat,) in db.execute(query, (first, limit))]
