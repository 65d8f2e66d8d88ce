"""Kills a busy bot again and again, then checks the store against what its players were told.

    python -m benchmarks.kills --kills 200

Needs redis-server. The play and the checks are those of tests/faults/test_kills.py.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.faults.kills import play_through_kills
from tests.support.process import together
from tests.support.redis import RedisServer

ROWS = (
    "kills",
    "respites",
    "games",
    "challenges",
    "moves",
    "answered moves",
    "unanswered taps",
    "lost Discord clicks",
    "spare boards",
    "Telegram 429s",
    "Discord 429s",
)


async def measure(kills: int, seed: int, folder: Path, redis_url: str) -> list[Counter[str]]:
    tallies: list[Counter[str]] = await together(
        play_through_kills(folder / "sqlite", None, kills // 2, Random(seed), rooms=8),
        play_through_kills(folder / "redis", redis_url, kills - kills // 2, Random(~seed), rooms=8),
    )
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200, help="half of them on each store")
    parser.add_argument("--seed", type=int, default=1, help="for the players and the pauses")
    args = parser.parse_args()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, RedisServer(append_only=True) as redis:
        on_sqlite, on_redis = asyncio.run(measure(args.kills, args.seed, Path(folder), redis.url))
    print(f"{'':<20}{'SQLite':>8}{'Redis':>8}")
    for row in ROWS:
        print(f"{row:<20}{on_sqlite[row]:>8}{on_redis[row]:>8}")
    print(f"Every check held, in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
