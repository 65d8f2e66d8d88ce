"""A benchmark's scores as tables for people, and as an object for programs."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from forca.bots.analysis.scores import Score, Tally

TITLES = {
    "length": "Letters",
    "rare_letters": "Rare letters",
    "vowels": "Vowels",
    "twins": "Twins (PEDRO, PEDRA)",
}


def summary_table(scores: Sequence[Score]) -> Table:
    table = _table("Strategy", "Won", "95% interval", "Lost", "Misses", "Seconds", "Games/s")
    for score in scores:
        low, high = score.total.interval
        table.add_row(
            score.strategy,
            f"{score.total.rate:.2%}",
            f"{low:.2%} to {high:.2%}",
            f"{score.total.losses:,}",
            f"{score.mean_misses:.2f}",
            f"{score.seconds:.1f}",
            f"{score.total.games / score.seconds:,.0f}",
        )
    return table


def losses_table(scores: Sequence[Score]) -> Table:
    table = _table("Games lost, by", "Words", *(score.strategy for score in scores))
    for way, title in TITLES.items():
        table.add_row(title, style="bold")
        for label, tally in scores[0].analysis[way].items():
            lost = (1 - score.analysis[way][label].rate for score in scores)
            table.add_row(f"  {label}", f"{tally.games:,}", *(f"{share:.1%}" for share in lost))
    return table


def as_object(scores: Sequence[Score], lives: int) -> dict[str, object]:
    """The first strategy's figures at the top, and every strategy's under `strategies`."""
    each: list[dict[str, object]] = [
        {
            "strategy": score.strategy,
            **_figures(score.total),
            "mean_misses": score.mean_misses,
            "seconds": score.seconds,
            "analysis": {
                way: {label: _figures(tally) for label, tally in tallies.items()}
                for way, tallies in score.analysis.items()
            },
        }
        for score in scores
    ]
    return {**each[0], "lives": lives, "strategies": each}


def _figures(tally: Tally) -> dict[str, object]:
    return {
        "games": tally.games,
        "wins": tally.wins,
        "losses": tally.losses,
        "win_rate": tally.rate,
        "interval": tally.interval,
    }


def _table(first: str, *numeric: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in numeric:
        table.add_column(heading, justify="right")
    return table
