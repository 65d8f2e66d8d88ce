"""Redis settings that put games and rankings at risk, for `forca doctor`."""

from collections.abc import Iterator
from typing import Any

from forca.core.store.base import StoreUnavailable
from forca.core.store.redis.link import Link


async def risks(link: Link) -> list[tuple[str, str]]:
    try:
        reports = await link.reports()
    except StoreUnavailable:
        return [
            (
                "Redis did not report its settings.",
                "Check that it has `appendonly yes` and `maxmemory-policy noeviction`.",
            )
        ]
    return list(dict.fromkeys(risk for info in reports for risk in _risks(info)))


def _risks(info: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if info.get("role") == "slave":
        yield "Redis is a read-only replica.", "Point REDIS_URL at the primary."
    if info.get("aof_enabled") == 0:
        yield (
            "Redis keeps no append-only file, so a crash forgets recent games and points.",
            "Run `CONFIG SET appendonly yes`, and put `appendonly yes` in redis.conf.",
        )
    if "err" in (info.get("rdb_last_bgsave_status"), info.get("aof_last_write_status")):
        yield "Redis cannot save to its disk.", "Free some space there, and read its log."
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield (
            f"Redis may evict games and rankings when it is full ({policy}).",
            "Set `maxmemory-policy noeviction` in redis.conf.",
        )
    if 0 < 0.9 * info.get("maxmemory", 0) < info.get("used_memory", 0):
        yield "Redis has used over 90% of its memory.", "Raise `maxmemory` in redis.conf."
