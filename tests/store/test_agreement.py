"""Given the same seeded stream of calls, SQLite and Redis give the same answers."""

import random

import pytest

from forca.core.store import open_store
from forca.core.store.base import Change, Points, Record
from tests.store.helpers import JOBS, SENDS, all_chats

CHATS = [f"telegram:{number}" for number in range(4)]
NAMES = ["a", "B", "é"]


@pytest.fixture(params=["redis", pytest.param("cluster", marks=pytest.mark.real_redis)])
def store_kind(request):
    return request.param


def random_change(rng, version, now):
    def some(options):
        return rng.sample(options, rng.choice([0, 0, 1, 2]))

    return Change(
        version + (rng.random() < 0.1),
        event=rng.choice([None, str(rng.randrange(60))]),
        wipe=rng.random() < 0.15,
        unranked=some(NAMES),
        records={key: rng.choice([None, Record(b"%d" % now)]) for key in some(NAMES)},
        points=[Points(table, rng.choice(NAMES), rng.randint(-1, 2)) for table in some(NAMES)],
        alarms={q: rng.choice([None, now + rng.uniform(0, 4)]) for q in some([JOBS, SENDS])},
    )


async def answers(store, seed):
    rng, log, leases = random.Random(seed), [], []
    for now in range(150):
        chat, queue = rng.choice(CHATS), rng.choice([JOBS, SENDS])
        snapshot = await store.read(chat, NAMES, str(rng.randrange(60)))
        log += bool(snapshot.version), snapshot.records, snapshot.seen
        log.append(await store.commit(chat, random_change(rng, snapshot.version, now)))
        log.append(await store.dump(chat))
        log.append(await store.standings(chat, rng.choice(NAMES), 2, rng.choice(NAMES)))
        if rng.random() < 0.4:
            claim = await store.claim(queue, now, rng.randint(1, 2), rng.uniform(1, 12))
            log.append(claim)
            leases += [(queue, leased, claim.until) for leased in claim.chats]
        if leases and rng.random() < 0.2:
            await store.release(*leases.pop(rng.randrange(len(leases))))
    return [*log, await all_chats(store)]


@pytest.mark.parametrize("seed", range(3))
async def test_both_stores_answer_alike(store, tmp_path, seed):
    sqlite = await open_store(None, tmp_path)
    expected = await answers(sqlite, seed)
    await sqlite.close()
    assert await answers(store, seed) == expected
