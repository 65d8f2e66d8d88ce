"""What every store promises about records, events and tables."""

import asyncio
import math

import pytest

from forca.core.store import open_store
from forca.core.store.base import (
    EVENT_MEMORY_COUNT,
    Change,
    Commit,
    Dump,
    Points,
    Record,
    Snapshot,
    Standings,
)
from tests.store.helpers import CHAT, JOBS, SENDS, all_chats, eventually, every_store, put

pytestmark = every_store

ONE, TWO = Record(b"1"), Record(b"2")
NOTHING = Dump({}, [], {})


async def test_an_unknown_chat_is_empty(store):
    assert await store.read(CHAT, ["chat"], "e") == Snapshot(0, {}, False)
    assert await store.standings(CHAT, "all", 10, "ana") == Standings([], None, 0)
    assert await store.dump(CHAT) == NOTHING
    assert await all_chats(store) == []


async def test_records_are_written_removed_or_left(store):
    await put(store, records={"a": ONE, "b": ONE, "c": ONE})
    await put(store, records={"a": TWO, "b": None, "never": None})
    assert (await store.read(CHAT, ["b", "a", "c", "d"])).records == {"a": b"2", "c": b"1"}


async def test_a_stale_commit_changes_nothing(store):
    await put(store, records={"a": ONE})
    before = await store.dump(CHAT)
    stale = Change(0, "e", records={"a": TWO}, points=[Points("t", "m", 1)], alarms={JOBS: 1})
    assert await store.commit(CHAT, stale) is Commit.CONFLICT
    assert await store.dump(CHAT) == before


async def test_an_event_is_committed_once_whatever_its_version(store):
    await put(store, event="e", records={"a": ONE})
    snapshot = await store.read(CHAT, [], "e")
    assert snapshot.seen
    for version in (0, snapshot.version):
        change = Change(version, "e", records={"a": TWO})
        assert await store.commit(CHAT, change) is Commit.DUPLICATE
    assert (await store.read(CHAT, ["a"])).records == {"a": b"1"}
    assert not (await store.read("discord:1", [], "e")).seen


async def test_only_the_latest_events_are_remembered(store):
    events = [str(number) for number in range(EVENT_MEMORY_COUNT)]
    await store.restore(CHAT, Dump({"a": ONE}, [], {}, events))
    await put(store, event="new")
    assert list((await store.dump(CHAT)).events) == [*events[1:], "new"]
    assert not (await store.read(CHAT, [], "0")).seen
    assert (await store.read(CHAT, [], "1")).seen


async def test_one_of_many_racing_workers_wins(store, store_url, tmp_path):
    other = await open_store(store_url, tmp_path)
    change = Change(0, points=[Points("all", "ana", 5)])
    outcomes = await asyncio.gather(*(each.commit(CHAT, change) for each in [store, other] * 20))
    await other.close()
    assert outcomes.count(Commit.DONE) == 1
    assert outcomes.count(Commit.CONFLICT) == 39
    assert (await store.standings(CHAT, "all", 1)).top == [("ana", 5)]


async def test_a_wiped_chat_ceases_to_exist_but_its_event_is_not_replayed(store):
    await put(store, records={"a": ONE}, points=[Points("t", "m", 1)], alarms={JOBS: 1})
    await put(store, event="bye", wipe=True)
    assert await store.read(CHAT, ["a"], "bye") == Snapshot(0, {}, True)
    assert await store.dump(CHAT) == Dump({}, [], {}, ("bye",))
    assert await all_chats(store) == []
    assert (await store.claim(JOBS, 9, 9, 9)).next_due is None


async def test_a_wipe_comes_before_the_rest_of_its_change(store):
    await put(store, records={"a": ONE}, points=[Points("t", "m", 7)], alarms={JOBS: 1})
    await put(store, wipe=True, records={"b": TWO}, points=[Points("t", "m", 1)])
    assert await store.dump(CHAT) == Dump({"b": TWO}, [Points("t", "m", 1)], {JOBS: 1})


async def test_an_old_snapshot_does_not_fit_a_chat_made_again(store):
    await put(store, records={"a": ONE})
    old = await store.read(CHAT, [])
    await put(store, wipe=True)
    await put(store, records={"a": TWO})
    assert await store.commit(CHAT, Change(old.version, records={"a": ONE})) is Commit.CONFLICT


async def test_ties_share_a_place_and_go_by_name(store):
    scores = {"zé": 9, "Bia": 9, "ana": 9, "é": 12, "caio": 0, "duda": -2}
    await put(store, points=[Points("all", *score) for score in scores.items()])
    top = [("é", 12), ("Bia", 9), ("ana", 9)]
    assert await store.standings(CHAT, "all", 3, "zé") == Standings(top, (2, 9), 6)
    assert await store.standings(CHAT, "all", 0, "caio") == Standings([], (5, 0), 6)
    assert (await store.standings(CHAT, "all", 9, "nobody")).own is None


async def test_an_unranked_member_leaves_every_table_before_points_are_added(store):
    await put(store, points=[Points("a", "ana", 3), Points("b", "ana", 3), Points("b", "bia", 3)])
    await put(store, unranked=["ana", "bia"], points=[Points("b", "bia", 1)] * 2)
    assert (await store.dump(CHAT)).points == [Points("b", "bia", 2)]
    await put(store, unranked=["bia"])
    assert await all_chats(store) == []


async def test_things_expire_unless_written_again_without_a_ttl(store):
    def contents(name, ttl):
        return {"records": {name: Record(b"1", ttl)}, "points": [Points(name, "m", 1, ttl)]}

    async def only_kept_is_left():
        dump = await store.dump(CHAT)
        return dump == Dump({"kept": ONE}, [Points("kept", "m", 1), Points("kept", "n", 1)], {})

    await put(store, **contents("kept", 3600))
    await put(store, records={"kept": ONE}, points=[Points("kept", "n", 1)])
    await put(store, **contents("brief", 0.02))
    await eventually(only_kept_is_left)
    assert (await store.read(CHAT, ["brief"])).records == {}
    await put(store, points=[Points("brief", "n", 4)])
    assert (await store.standings(CHAT, "brief", 9)).top == [("n", 4)]


async def test_names_are_only_text(store):
    names = ["", "a", "a:record:b", "b", "{x}", "}{", "'; --", "*", "ç 🎉\r\n", "nul\0l", "head"]
    for chat in names:
        records = {key: Record(f"{chat}|{key}".encode()) for key in names}
        points = [Points(name, name, 1) for name in names]
        await put(store, chat, event=chat, records=records, points=points, alarms={chat: 1})
    assert await all_chats(store) == sorted(names)
    for chat in names:
        snapshot = await store.read(chat, names, chat)
        assert snapshot.seen
        assert snapshot.records == {key: f"{chat}|{key}".encode() for key in names}
        assert await store.standings(chat, chat, 9, chat) == Standings([(chat, 1)], (1, 1), 1)
        assert (await store.claim(chat, 1, 9, 1)).chats == [chat]


@pytest.mark.real_redis  # fakeredis would take longer over it than a store may.
async def test_a_moved_group_fits_in_one_commit(store):
    records = {f"player:{n}": ONE for n in range(5000)} | {"words": Record(b"x" * 2_000_000)}
    await put(store, records=records, points=[Points("all", str(n), n) for n in range(5000)])
    assert len((await store.read(CHAT, list(records))).records) == 5001
    assert (await store.dump(CHAT)).records == records
    assert await store.standings(CHAT, "all", 1, "0") == Standings(
        [("4999", 4999)], (5000, 0), 5000
    )
    await put(store, wipe=True)
    assert await store.dump(CHAT) == NOTHING


@pytest.mark.parametrize(
    "fields",
    [
        {"alarms": {JOBS: math.nan}},
        {"points": [Points("t", "m", 1, math.inf)]},
        {"points": [Points("t", "m", 10**30)]},
        {"alarms": {"\ud800": 1}},
    ],
)
async def test_an_impossible_change_is_not_half_applied(store, fields):
    with pytest.raises(ValueError):
        await store.commit(CHAT, Change(0, "e", records={"a": ONE}, **fields))
    assert await store.dump(CHAT) == NOTHING


async def test_restore_replaces_all_of_a_chat(store):
    await put(store, event="old", records={"a": ONE}, points=[Points("t", "m", 1)])
    await put(store, alarms={JOBS: 1})
    dump = Dump({"b": TWO}, [Points("t", "m", 5)], {SENDS: 2.5}, ("first", "second"))
    await store.restore(CHAT, dump)
    assert await store.dump(CHAT) == dump
    assert (await store.claim(JOBS, 9, 9, 9)).chats == []
    assert (await store.claim(SENDS, 9, 9, 9)).chats == [CHAT]
    await store.restore(CHAT, NOTHING)
    assert await store.dump(CHAT) == NOTHING
    assert await all_chats(store) == []


async def test_a_store_describes_itself(store, store_kind):
    kind = {"sqlite": "SQLite", "redis": "Redis", "cluster": "Redis Cluster"}[store_kind]
    assert (await store.describe()).startswith(f"{kind} at ")
    assert all(problem and fix for problem, fix in await store.warnings())
