"""What both stores make of a change, so that they cannot disagree."""

import math
import secrets

from forca.core.store.base import FORMAT_VERSION, Change, Dump, StoreError

# Redis keeps points as doubles, which are exact up to here.
MAX_POINTS = 2**53
MAX_TTL_SECONDS = 1000 * 365 * 24 * 3600


def next_version(version: int) -> int:
    """Start at random, so that a stale snapshot cannot match a chat wiped and made again."""
    return version + 1 if version else 1 + secrets.randbits(46)


def check(change: Change) -> None:
    """Refuse, before anything is written, the numbers that would stop a commit half way."""
    for record in change.records.values():
        if record is not None:
            _check_ttl(record.ttl)
    for points in change.points:
        _check_ttl(points.ttl)
        if not abs(points.amount) <= MAX_POINTS:
            raise ValueError(f"{points.amount} points are too many to count exactly")
    for alarm in change.alarms.values():
        if alarm is not None and not math.isfinite(alarm):
            raise ValueError(f"an alarm cannot be set for {alarm}")


def _check_ttl(ttl: float | None) -> None:
    if ttl is not None and not abs(ttl) <= MAX_TTL_SECONDS:
        raise ValueError(f"{ttl} is not a time to live")


def ends_chat(change: Change) -> bool:
    """Whether the chat is wiped and given nothing, so that even its unnamed alarms go."""
    return change.wipe and not (
        change.points
        or any(record is not None for record in change.records.values())
        or any(alarm is not None for alarm in change.alarms.values())
    )


def rebuilding(dump: Dump) -> Change:
    """The change that leaves a chat with a dump's records, tables and alarms."""
    return Change(
        0, wipe=True, records=dict(dump.records), points=list(dump.points), alarms=dict(dump.alarms)
    )


def check_format(found: int, place: str) -> None:
    if found > FORMAT_VERSION:
        raise StoreError(
            f"{place} holds data from a newer Forca Sigma (format {found}, and this one reads "
            f"format {FORMAT_VERSION}): upgrade Forca Sigma."
        )
