"""The board's picture. The loop is a swing: each miss lowers it towards the pond.

A win leaves the figure jumping free. A loss is a snapped rope and a soaking, nothing worse.
"""

from forca.bots.pictures import scenery
from forca.bots.pictures.faces import SIDES, Feeling, draw_drop
from forca.bots.pictures.figures import draw_figure
from forca.bots.pictures.hearts import draw_lives
from forca.bots.pictures.keys import Scene
from forca.bots.pictures.pen import Pen, curve

_ROPE, _ROPE_X = "#f3d9a0", 325
_HIGHEST_SEAT, _LOWEST_SEAT = 228, 296
_WEATHER = {
    Feeling.CALM: scenery.MORNING,
    Feeling.THINKING: scenery.AFTERNOON,
    Feeling.WORRIED: scenery.EVENING,
    Feeling.SCARED: scenery.SUNSET,
    Feeling.JOYFUL: scenery.MORNING,
    Feeling.GLUM: scenery.RAIN,
}


def draw_scene(scene: Scene) -> Pen:
    feeling = _feeling(scene)
    pen = Pen.on(_WEATHER[feeling].sky)
    scenery.draw_landscape(pen, _WEATHER[feeling])
    if scene.ending == "won":
        scenery.draw_confetti(pen)
    elif scene.ending == "lost":
        scenery.draw_rain(pen)
    scenery.draw_gallows(pen)
    scenery.draw_capybara(pen.at(520, scenery.WATER_LINE + 8, 0.9))
    if scene.ending == "won":
        _free(pen, scene)
    elif scene.ending == "lost":
        _soaked(pen, scene)
    else:
        _swinging(pen, scene, feeling)
    draw_lives(pen, scene.left, scene.total)
    return pen


def _danger(scene: Scene) -> float:
    """From 0 before the first miss to 1 on the last life."""
    return 1.0 if scene.left <= 1 else (scene.total - scene.left) / (scene.total - 1)


def _feeling(scene: Scene) -> Feeling:
    if scene.ending != "playing":
        return Feeling.JOYFUL if scene.ending == "won" else Feeling.GLUM
    danger = _danger(scene)
    if danger < 0.15:
        return Feeling.CALM
    if danger < 0.55:
        return Feeling.THINKING
    return Feeling.WORRIED if danger < 0.9 else Feeling.SCARED


def _rope(pen: Pen, end: float) -> None:
    pen.limb([(_ROPE_X, 44), (_ROPE_X, end)], 5, _ROPE)
    for x in (_ROPE_X - 10, _ROPE_X, _ROPE_X + 10):
        pen.limb([(x, 18), (x, 44)], 5, _ROPE)


def _swinging(pen: Pen, scene: Scene, feeling: Feeling) -> None:
    y = _HIGHEST_SEAT + (_LOWEST_SEAT - _HIGHEST_SEAT) * _danger(scene)
    seat = pen.at(_ROPE_X, y)
    _rope(pen, y - 170)
    for side in SIDES:
        seat.limb(curve((0, -164), (84 * side, -140), (58 * side, -60), (46 * side, 2)), 5, _ROPE)
    seat.box((-56, -3), (56, 10), 5, "#c4884a")
    seat.box((-10, -174), (10, -156), 6, _ROPE)
    draw_figure(seat, feeling, sigma=scene.sigma)


def _free(pen: Pen, scene: Scene) -> None:
    _rope(pen, 70)
    pen.at(_ROPE_X, 70).box((-10, -8), (10, 10), 6, _ROPE)
    draw_figure(pen.at(262, 246, 1.1, tilt=-6), Feeling.JOYFUL, sigma=scene.sigma)


def _soaked(pen: Pen, scene: Scene) -> None:
    for x, y in ((-11, 112), (0, 118), (11, 111)):
        pen.limb([(_ROPE_X, 98), (_ROPE_X + x, y)], 2, _ROPE)
    _rope(pen, 98)
    surface = pen.at(_ROPE_X, scenery.WATER_LINE + 6)
    draw_figure(surface.at(0, 4, 1.15), Feeling.GLUM, sigma=scene.sigma)
    scenery.draw_water_over(surface, 76)
    for side in SIDES:
        draw_drop(surface.at(84 * side, -34, 1.2, tilt=-140 * side))
        draw_drop(surface.at(88 * side, -78, 0.9, tilt=-155 * side))
