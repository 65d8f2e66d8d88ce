"""What every store promises about alarms, leases and limiters."""

import asyncio

import pytest

from forca.core.store.base import LONGEST_WAIT_SECONDS, Claim
from tests.store.helpers import CHAT, JOBS, SENDS, every_store, put

pytestmark = every_store

NOW = 1_800_000_000.1234567


async def due(store, now):
    return (await store.claim(JOBS, now, 100, 30)).chats


async def test_an_idle_queue_says_when_to_come_back(store):
    assert await store.claim(JOBS, NOW, 10, 30) == Claim([], NOW + 30, None)
    await put(store, alarms={JOBS: NOW + 5, SENDS: NOW})
    assert await store.claim(JOBS, NOW, 10, 30) == Claim([], NOW + 30, NOW + 5)
    assert await store.claim(SENDS, NOW, 0, 30) == Claim([], NOW + 30, NOW)
    assert await store.claim(SENDS, NOW, 10, 30) == Claim([CHAT], NOW + 30, NOW + 30)


async def test_the_longest_due_come_first(store):
    chats = [f"telegram:{number}" for number in range(50)]
    for number, chat in enumerate(chats):
        await put(store, chat, alarms={JOBS: number})
    assert await store.claim(JOBS, 44, 30, 100) == Claim(chats[:30], 144, 30)
    assert await store.claim(JOBS, 44, 30, 100) == Claim(chats[30:45], 144, 45)


async def test_racing_workers_never_share_a_chat(store):
    chats = {f"telegram:{number}" for number in range(20)}
    for chat in chats:
        await put(store, chat, alarms={JOBS: NOW})
    claims = await asyncio.gather(*(store.claim(JOBS, NOW, 4, 30) for _ in range(4)))
    leased = [chat for claim in claims for chat in claim.chats] + await due(store, NOW)
    assert sorted(leased) == sorted(chats)


async def test_a_dead_workers_chat_is_taken_over(store):
    await put(store, alarms={JOBS: NOW})
    assert await due(store, NOW) == [CHAT]
    assert await due(store, NOW + 29) == []
    assert await due(store, NOW + 30) == [CHAT]
    assert (await store.dump(CHAT)).alarms == {JOBS: NOW}


@pytest.mark.parametrize("meanwhile", [{}, {"alarms": {JOBS: None}}, {"wipe": True}])
async def test_a_lease_holds_however_commits_move_the_alarm(store, meanwhile):
    await put(store, alarms={JOBS: NOW})
    claim = await store.claim(JOBS, NOW, 1, 30)
    await put(store, **meanwhile)
    await put(store, alarms={JOBS: NOW - 5})
    assert await due(store, NOW + 1) == []
    await store.release(JOBS, CHAT, claim.until)
    assert await due(store, NOW - 5) == [CHAT]


@pytest.mark.parametrize("alarm", [None, NOW + 10, NOW + 99])
async def test_a_released_chat_waits_for_its_new_alarm(store, alarm):
    await put(store, alarms={JOBS: NOW})
    claim = await store.claim(JOBS, NOW, 1, 30)
    await put(store, alarms={JOBS: alarm})
    await store.release(JOBS, CHAT, claim.until)
    assert await store.claim(JOBS, NOW, 1, 30) == Claim([], NOW + 30, alarm)


async def test_a_late_release_leaves_the_next_holders_lease(store):
    await put(store, alarms={JOBS: NOW})
    first = await store.claim(JOBS, NOW, 1, 30)
    assert await due(store, NOW + 31) == [CHAT]
    await store.release(JOBS, CHAT, first.until)
    assert await due(store, NOW + 32) == []


async def test_reservations_never_overlap(store):
    starts = await asyncio.gather(*(store.reserve("telegram", NOW, 0.25) for _ in range(8)))
    assert sorted(starts) == [NOW + 0.25 * turn for turn in range(8)]
    assert await store.reserve("discord", NOW, 1) == NOW
    assert await store.reserve("telegram", NOW + 9, 1) == NOW + 9


async def test_a_limiter_recovers_from_a_clock_that_jumped_back(store):
    await store.reserve("telegram", NOW + 3600, 1)
    assert [await store.reserve("telegram", NOW, 1) for _ in range(2)] == [NOW, NOW + 1]


async def test_a_backlog_is_capped_and_not_forgotten(store):
    waits = [await store.reserve("telegram", NOW, 20) - NOW for _ in range(4)]
    assert waits == [0, 20, LONGEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS]
