"""The results as Markdown tables."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from benchmarks.load import bare
from benchmarks.load.rig import Meters
from benchmarks.load.trials import Load, Result


@dataclass
class Results:
    taps: dict[tuple[Load, int], Result] = field(default_factory=dict)  # by load and chats
    baselines: dict[Load, dict[str, Result]] = field(default_factory=dict)  # at the most chats
    challenges: dict[int, list[Result]] = field(default_factory=dict)  # by how many were running
    rankings: dict[int, Meters] = field(default_factory=dict)  # by ranked players
    ranking_count: int = 0
    peak_bytes: dict[int, int] = field(default_factory=dict)  # by chats
    stored_bytes: dict[int, float] = field(default_factory=dict)  # for each chat, by chats


def report(results: Results) -> str:
    sections = (_taps, _store, _baselines, _rankings, _challenges, _memory)
    tables = (list(section(results)) for section in sections)
    return "\n\n".join(map(_table, filter(None, tables)))


Rows = Iterable[Mapping[str, object]]


def _taps(results: Results) -> Rows:
    for (load, chats), result in results.taps.items():
        lags = result.tally.lags if load.per_second else []
        yield {
            "Load": load.name,
            "Chats": f"{chats:,}",
            "Taps/s": f"{1 / result.each_tap('seconds'):,.0f}",
            **_latency(result),
            "Board lag p50, p99 (s)": _percentiles(lags) if lags else "",
            "CPU/tap (ms)": _ms(result.each_tap("cpu")),
            "Sends/tap": _sends(result),
            "429s": result.used["throttled"],
            "Refused taps": result.tally.refused,
        }


def _store(results: Results) -> Rows:
    lengths = [n for result in results.taps.values() for n in result.tally.game_lengths]
    taps_a_game = statistics.mean(lengths or [0])
    for (load, chats), result in results.taps.items():
        yield {
            "Load": load.name,
            "Chats": f"{chats:,}",
            "Redis CPU/tap (ms)": _ms(result.each_tap("redis_cpu")),
            "Round trips/tap": f"{result.each_tap('round_trips'):.1f}",
            f"Round trips/game of {taps_a_game:.1f} taps": round(
                result.each_tap("round_trips") * taps_a_game
            ),
            "kB/game": round(result.each_tap("bytes") * taps_a_game / 1000),
        }


def _baselines(results: Results) -> Rows:
    for load, baselines in results.baselines.items():
        ours = results.taps[load, max(results.peak_bytes)].each_tap("cpu")
        row = {"Load": load.name, "Taps/CPU second": f"{1 / ours:,.0f}"}
        for kind, baseline in baselines.items():
            theirs = baseline.each_tap("cpu")
            row[f"Bare, {bare.KINDS[kind]}"] = f"{1 / theirs:,.0f} ({theirs / ours:.0%})"
        yield row | {"Their sends/tap": ", ".join(map(_sends, baselines.values()))}


def _rankings(results: Results) -> Rows:
    for players, used in results.rankings.items():
        yield {
            "Ranked players": f"{players:,}",
            "CPU/ranking (ms)": _ms(used["cpu"] / results.ranking_count),
            "Redis CPU (ms)": _ms(used["redis_cpu"] / results.ranking_count),
            "Round trips": f"{used['round_trips'] / results.ranking_count:.1f}",
        }


def _challenges(results: Results) -> Rows:
    for count, rounds in results.challenges.items():
        busy = statistics.mean(each.used["cpu"] / each.used["seconds"] for each in rounds)
        yield {"Challenges": count, **_latency(*rounds), "Share of a core": f"{busy:.0%}"}


def _memory(results: Results) -> Rows:
    for chats, peak in results.peak_bytes.items():
        yield {
            "Chats": f"{chats:,}",
            "Worker's peak (MB)": round(peak / 1e6),
            "Redis for each chat (kB)": f"{results.stored_bytes[chats] / 1000:.1f}",
        }


def _sends(result: Result) -> str:
    return f"{sum(map(result.each_tap, bare.METHODS)):.2f}"


def _latency(*results: Result) -> dict[str, str]:
    latencies = [1000 * seconds for result in results for seconds in result.tally.latencies]
    return {"Answer p50, p99 (ms)": _percentiles(latencies)}


def _percentiles(values: Sequence[float]) -> str:
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return f"{cuts[49]:.1f}, {cuts[98]:.1f}"


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.2f}"


def _table(rows: Sequence[Mapping[str, object]]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(str, row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
