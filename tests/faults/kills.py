"""`kill -9` at random moments of busy play. The tests and benchmarks/kills.py both run this."""

import asyncio

from tests.faults.audit import assert_discreet, audit
from tests.faults.crowd import Crowd
from tests.support.process import Host

PLATFORMS = ("telegram", "discord")
LONGEST_LIFE_SECONDS = 1.5


async def play_through_kills(folder, redis_url, kills, random, rooms=4):
    """Returns the audit's counts."""
    async with Host(folder, redis_url) as host:
        bot = await host.serve(*PLATFORMS)
        async with Crowd(host, PLATFORMS, random, rooms=rooms) as crowd:
            for _ in range(kills):
                await crowd.moves(random.randint(1, 10))
                await asyncio.sleep(random.uniform(0, LONGEST_LIFE_SECONDS) * random.random())
                assert bot.running, bot.output
                await bot.kill()
                bot = await host.start("run", *PLATFORMS, FORCA_LOG_LEVEL="DEBUG")
        tally = await audit(host, crowd)
        assert_discreet(host)
        tally["kills"] = len(host.processes) - 1
        tally["Telegram 429s"] = host.telegram.refused(429)
        tally["Discord 429s"] = sum("past the limit" in each for each in host.discord.complaints)
        return tally
