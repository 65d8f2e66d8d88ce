"""SIGTERM in busy play: exit 0 within the ten seconds that a container runtime allows."""

import sys
import time
from contextlib import contextmanager, nullcontext
from random import Random

import pytest

from tests.faults.audit import assert_discreet, audit
from tests.faults.crowd import Crowd
from tests.support.process import Host, eventually, together
from tests.support.redis import RedisServer

PLATFORMS = ("telegram", "discord")
WITH_A_STUCK_THREAD = (
    *(sys.executable, "-c"),
    "import threading; threading.Thread(target=threading.Event().wait).start();"
    "from forca.bots.cli import main; raise SystemExit(main(['run']))",
)


async def stop(bot):
    asked = time.monotonic()
    assert await bot.terminate() == 0
    assert time.monotonic() - asked < 10


async def test_it_finishes_what_is_in_flight_and_a_restart_carries_on(tmp_path):
    async with Host(tmp_path) as host:
        bot = await host.serve(*PLATFORMS)
        async with Crowd(host, PLATFORMS, Random(4), challenges=False) as crowd:
            await crowd.moves(15)
            await stop(bot)
            assert "Stopped." in bot.output and "ERROR" not in bot.output
            waiting = host.telegram.updates.pending
            assert all(tap.update in waiting for tap in host.telegram.unanswered.values())
            await host.serve(*PLATFORMS)
        await audit(host, crowd)
        assert_discreet(host)


@pytest.mark.real_redis
async def test_it_stops_whatever_has_stopped_answering(tmp_path):
    def silent_platforms(host, redis):
        host.telegram.fail("silence")
        for channel in host.discord.channels.values():
            channel.fail(None, times=None)
        return nullcontext()

    @contextmanager
    def stopped_redis(host, redis):
        redis.kill()
        yield

    def frozen_redis(host, redis):
        return redis.frozen()

    faults = (silent_platforms, stopped_redis, frozen_redis)
    await together(
        _stop_a_stuck_thread(tmp_path / "thread"),
        *(_stop_during(fault, tmp_path / fault.__name__) for fault in faults),
    )


async def _stop_a_stuck_thread(folder):
    async with Host(folder) as host:
        bot = await host.serve("telegram", launcher=WITH_A_STUCK_THREAD)
        assert await bot.terminate() == 0 and "did not finish in time" in bot.output


async def _stop_during(fault, folder):
    with RedisServer() as redis:
        async with Host(folder, redis.url) as host:
            bot = await host.serve(*PLATFORMS)
            async with Crowd(host, PLATFORMS, Random(5), rooms=2) as crowd:
                await crowd.moves(10)
                with fault(host, redis):
                    tapped = crowd.tapped
                    await eventually(lambda: crowd.tapped > tapped + 2, "taps to meet the fault")
                    await stop(bot)
                crowd.abandon()
            assert_discreet(host)
