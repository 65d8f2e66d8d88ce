"""Leasing due chats, oldest first across all partitions."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from forca.core.store.base import Claim
from forca.core.store.redis import scripts
from forca.core.store.redis.commits import instant
from forca.core.store.redis.keys import PARTITIONS
from forca.core.store.redis.link import ClusterLink, Link

_Leased = list[tuple[float, str]]


async def claim(link: Link, queue: bytes, now: float, limit: int, until: float) -> Claim:
    if isinstance(link, ClusterLink):
        leased, next_due = await _lease_across_nodes(link, queue, now, limit, until)
    else:
        leased, next_due = await _lease(link, PARTITIONS, queue, now, limit, until)
    return Claim([chat for _, chat in sorted(leased)], until, next_due)


async def _lease(
    link: Link, partitions: Sequence[bytes], queue: bytes, now: float, limit: int, until: float
) -> tuple[_Leased, float | None]:
    args = (queue, instant(now), b"%d" % limit, instant(until), *partitions)
    next_due, leased = await link.run(scripts.CLAIM, partitions[0], args)
    return [(float(due), chat.decode()) for due, chat in leased], next_due and float(next_due)


async def _lease_across_nodes(
    link: ClusterLink, queue: bytes, now: float, limit: int, until: float
) -> tuple[_Leased, float | None]:
    """A script sees one slot, so look first, then ask each partition for its share."""

    async def look(partitions: Sequence[bytes], count: int) -> list[tuple[float, bytes, bytes]]:
        found = await link.oldest([prefix + b"due:" + queue for prefix in partitions], count)
        queues = zip(partitions, found, strict=True)
        return sorted((at, chat, prefix) for prefix, waiting in queues for chat, at in waiting)

    heads = await look(PARTITIONS, 1)
    next_due: dict[bytes, float | None] = {prefix: at for at, _, prefix in heads}
    ready = [prefix for prefix, at in next_due.items() if at is not None and at <= now]
    leased: _Leased = []
    if ready and limit > 0:
        oldest = (await look(ready, limit))[:limit]
        shares = Counter(prefix for at, _, prefix in oldest if at <= now)
        leases = (_lease(link, [each], queue, now, share, until) for each, share in shares.items())
        results = await asyncio.gather(*leases, return_exceptions=True)
        failures = [result for result in results if isinstance(result, BaseException)]
        for prefix, result in zip(shares, results, strict=True):
            if not isinstance(result, BaseException):
                leased += result[0]
                next_due[prefix] = result[1]
        # Chats already leased must reach the caller, or they would sit out their leases.
        if failures and not leased:
            raise failures[0]
    return leased, min((at for at in next_due.values() if at is not None), default=None)
