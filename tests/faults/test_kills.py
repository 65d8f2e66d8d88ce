from random import Random

from tests.faults.kills import play_through_kills
from tests.support.process import together


async def test_kills_lose_nothing_on_either_store(tmp_path, redis_url):
    tallies = await together(
        play_through_kills(tmp_path / "sqlite", None, 3, Random(1)),
        play_through_kills(tmp_path / "redis", redis_url, 3, Random(2)),
    )
    for tally in tallies:
        assert tally["games"] >= 8 and tally["challenges"] >= 8 and tally["answered moves"] >= 8
