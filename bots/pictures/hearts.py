"""The lives that remain. Full and spent differ in lightness too, not in hue alone."""

import math

from forca.bots.pictures.keys import MAX_HEARTS
from forca.bots.pictures.pen import WHITE, Pen, curve

_RED, _SPENT, _SPENT_EDGE, _PANEL = "#f0364f", "#ebe4da", "#b5aba3", "#fffaf0"
_RIGHT, _TOP, _ROOM, _MARGIN = 780, 20, 290, 12
_HALF = curve((0, -11), (8, -30), (46, -12), (0, 21))
_HEART = [*_HALF, *((-x, y) for x, y in reversed(_HALF))]


def draw_lives(pen: Pen, left: int, total: int) -> None:
    if total > MAX_HEARTS:
        _bar(pen, left / total)
        return
    rows = 1 if total <= 5 else 2
    columns = math.ceil(total / rows)
    step = min(58, _ROOM / columns)
    x = _RIGHT - _MARGIN - columns * step
    pen.box((x - _MARGIN, _TOP), (_RIGHT, _TOP + rows * step + 16), 22, _PANEL)
    for index in range(total):
        row, column = divmod(index, columns)
        place = pen.at(x + (column + 0.5) * step, _TOP + 9 + (row + 0.5) * step, step / 52)
        _heart(place, full=index < left)


def _heart(pen: Pen, *, full: bool) -> None:
    if full:
        pen.shape(_HEART, _RED)
        pen.line(curve((-15, -6), (-15, -11), (-10, -12)), 3.5, WHITE)
    else:
        pen.shape(_HEART, _SPENT, _SPENT_EDGE)
        pen.line([(0, -11), (-4, -3), (4, 3), (-1, 11)], 3, _SPENT_EDGE)


def _bar(pen: Pen, fraction: float) -> None:
    x = _RIGHT - _MARGIN - _ROOM
    pen.box((x - _MARGIN, _TOP), (_RIGHT, _TOP + 74), 22, _PANEL)
    _heart(pen.at(x + 29, _TOP + 38, 1.1), full=fraction > 0)
    start, end = x + 66, _RIGHT - 18
    pen.box((start, _TOP + 21), (end, _TOP + 53), 6, _SPENT, _SPENT_EDGE)
    if fraction:
        pen.box((start, _TOP + 21), (start + (end - start) * fraction, _TOP + 53), 5, _RED)
