"""Runs every trial on one worker, then the baselines, and prints the tables."""

import argparse
import asyncio
import os
import sys
from random import Random

from benchmarks.load import __doc__ as description
from benchmarks.load import bare
from benchmarks.load.population import play_originals
from benchmarks.load.report import Results, report
from benchmarks.load.rig import Program, open_rig
from benchmarks.load.trials import BUSY, CALM, FLAT_OUT, HUDDLE, Trials
from tests.support.discord_server import FakeDiscord
from tests.support.redis import free_port

COMPARED = (CALM, BUSY, FLAT_OUT)
OPENING_TAPS = 5
CHALLENGE_ROUNDS = 3
RANKINGS_A_SECOND = 200  # sets how many are asked for, not their pace


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.load", description=(description or "").partition("\n")[0]
    )
    add = parser.add_argument
    add("--chats", type=int, nargs="+", default=[1000, 10_000], help="also ranked players")
    add("--seconds", type=float, default=10, help="of each trial")
    add("--originals", type=int, default=90, help="groups that play before they are copied")
    add("--challenges", type=int, default=50)
    add("--baselines", nargs="*", choices=bare.KINDS, default=list(bare.KINDS))
    add("--webhook", action="store_true", help="instead of polling; leaves the baselines out")
    add("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(*args.chats, args.originals, args.challenges) < 1 or not args.seconds >= 0.1:
        parser.error("counts start at 1, and --seconds at 0.1")
    return args


async def measure(args: argparse.Namespace) -> Results:
    results, random = Results(), Random(args.seed)
    async with open_rig() as rig, FakeDiscord() as discord:
        # Discord is connected and idle, so that the memory is that of a worker with both.
        settings = discord.environment | (_webhook() if args.webhook else {})
        async with rig.running("forca.bots.cli", "run", settings=settings) as bot:
            _progress("warming up")
            originals = await play_originals(rig, args.originals, OPENING_TAPS, random)
            trials = Trials(rig, originals, args.seconds, random)
            await _measure_worker(trials, bot, args, results)
        for load in COMPARED:
            for kind in [] if args.webhook else args.baselines:
                _progress(f"{load.name}, bare {kind}")
                like = results.taps[load, max(args.chats)]
                baseline = await trials.baseline(kind, load, like, min(args.chats))
                results.baselines.setdefault(load, {})[kind] = baseline
    return results


async def _measure_worker(
    trials: Trials, bot: Program, args: argparse.Namespace, results: Results
) -> None:
    fewest = min(args.chats)
    # Each picture is drawn and uploaded once in a worker's life, which is not what is measured.
    await trials.taps_beside_challenges(bot, fewest, args.challenges)
    results.taps[HUDDLE, fewest] = await trials.taps(bot, HUDDLE, fewest)
    for chats in sorted(args.chats):
        for load in COMPARED:
            _progress(f"{load.name}, {chats:,} chats")
            results.taps[load, chats] = await trials.taps(bot, load, chats)
        results.stored_bytes[chats] = await trials.stored_bytes(chats) / chats
        results.ranking_count = round(RANKINGS_A_SECOND * args.seconds)
        results.rankings[chats] = await trials.rankings(bot, chats, results.ranking_count)
        results.peak_bytes[chats] = bot.peak_bytes
    # In turns, because a p99 needs many taps and a machine's speed drifts.
    for challenges in (0, args.challenges) * CHALLENGE_ROUNDS:
        _progress(f"{challenges} challenges")
        result = await trials.taps_beside_challenges(bot, fewest, challenges)
        results.challenges.setdefault(challenges, []).append(result)
    results.peak_bytes[max(args.chats)] = bot.peak_bytes


def _webhook() -> dict[str, str]:
    address = f"127.0.0.1:{free_port()}"
    return {"TELEGRAM_WEBHOOK_URL": f"http://{address}/", "TELEGRAM_WEBHOOK_LISTEN": address}


def _progress(step: str) -> None:
    print(f"{step} (load average {os.getloadavg()[0]:.1f})", file=sys.stderr, flush=True)


if __name__ == "__main__":
    print(report(asyncio.run(measure(parse_arguments()))))
