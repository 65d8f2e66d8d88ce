"""A benchmark's scores as a picture. Needs matplotlib, the optional `plot` extra."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from forca.bots.analysis.report import TITLES
from forca.bots.analysis.scores import Score

FORMATS = frozenset(FigureCanvasBase.get_supported_filetypes())
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00")


def draw(scores: Sequence[Score], title: str, path: Path) -> None:
    figure = Figure(figsize=(11, 7), layout="constrained")
    figure.suptitle(title, fontweight="bold", parse_math=False)
    panels = figure.subplot_mosaic([["total", "length"], ["kinds", "kinds"]])
    _totals(panels["total"], scores)
    _by_length(panels["length"], scores)
    _by_kind(panels["kinds"], scores)
    for axes in panels.values():
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def _totals(axes: Axes, scores: Sequence[Score]) -> None:
    """Its bars are also the key to the other panels' colours."""
    for score, colour in zip(scores, _COLOURS, strict=False):
        rate, (low, high) = score.total.rate, score.total.interval
        error = [[max(0, rate - low)], [max(0, high - rate)]]
        axes.barh(score.strategy, rate, xerr=error, color=colour, capsize=3)
        axes.text(high + 0.02, score.strategy, f"{rate:.1%}", va="center")  # type: ignore[arg-type]
    axes.set(title="Games won, with 95% intervals", xlim=(0, 1.15), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def _by_length(axes: Axes, scores: Sequence[Score]) -> None:
    for score, colour in zip(scores, _COLOURS, strict=False):
        tallies = score.analysis["length"]
        axes.plot(list(tallies), [1 - t.rate for t in tallies.values()], "o-", color=colour)
    axes.set(title="Games lost, by length", xlabel="Letters")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _by_kind(axes: Axes, scores: Sequence[Score]) -> None:
    first = scores[0].analysis
    kinds = [(way, label) for way in TITLES if way != "length" for label in first[way]]
    width = 0.8 / len(scores)
    for index, (score, colour) in enumerate(zip(scores, _COLOURS, strict=False)):
        places = [place - 0.4 + width * (index + 0.5) for place in range(len(kinds))]
        lost = [1 - score.analysis[way][label].rate for way, label in kinds]
        axes.bar(places, lost, width, color=colour)
    names = [
        f"{way.replace('_', ' ')}:\n{label}\n({first[way][label].games:,})" for way, label in kinds
    ]
    axes.set_xticks(range(len(kinds)), names, fontsize=9)
    axes.set_title("Games lost, by kind of word (number of words)")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
