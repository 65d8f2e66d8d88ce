"""Sigma's face, close up, in the same frame as the board so that one can replace the other."""

from forca.bots.pictures import scenery
from forca.bots.pictures.faces import Feeling, draw_drop
from forca.bots.pictures.figures import draw_figure
from forca.bots.pictures.keys import Mood
from forca.bots.pictures.pen import WHITE, Pen

_LOOKS = {
    "thinking": (Feeling.THINKING, "#d9d0ff", "#ebe6ff"),
    "happy": (Feeling.JOYFUL, "#ffe391", "#fff2c4"),
    "sad": (Feeling.GLUM, "#aebbd4", "#c5cfe2"),
}


def draw_portrait(mood: Mood) -> Pen:
    feeling, background, halo = _LOOKS[mood]
    pen = Pen.on(background)
    pen.dot(400, 200, 215, halo)
    if mood == "happy":
        scenery.draw_confetti(pen)
    elif mood == "sad":
        scenery.draw_rain(pen)
    else:
        _thought(pen.at(660, 92))
    draw_figure(pen.at(400, 362, 2.3), feeling, sigma=True)
    if mood == "sad":
        draw_drop(pen.at(452, 204, 1.2))
    return pen


def _thought(pen: Pen) -> None:
    """A bubble with three blanks, as on the board."""
    pen.oval(-118, 62, 9, 9, WHITE)
    pen.oval(-90, 44, 15, 14, WHITE)
    pen.box((-84, -62), (106, 34), 44, WHITE)
    for x in (-54, -4, 46):
        pen.line([(x, 2), (x + 30, 2)], 8)
