"""Expressions, drawn about the middle of a face. The cat and Sigma share them."""

from enum import Enum, auto

from forca.bots.pictures.pen import WHITE, Pen, arc, curve

SIDES = (-1, 1)
WATER = "#7fd4f7"


class Feeling(Enum):
    CALM = auto()
    THINKING = auto()
    WORRIED = auto()
    SCARED = auto()
    JOYFUL = auto()
    GLUM = auto()


def draw_face(pen: Pen, feeling: Feeling, colour: str, *, lit: bool = False) -> None:
    """`lit` faces glow on a dark screen, so they have no whites and no tongue."""
    for side in SIDES:
        _eye(pen.at(17 * side, -3), side, feeling, colour, lit)
    _mouth(pen.at(0, 17), feeling, colour, lit)


def _eye(pen: Pen, side: int, feeling: Feeling, colour: str, lit: bool) -> None:
    if feeling is Feeling.JOYFUL:
        pen.line(arc(0, 2, 7.5, 8, 180, 360), 4.5, colour)
        return
    if feeling is Feeling.SCARED:
        pen.dot(0, -1, 11.5, colour)
        pen.dot(0, -1, 9, WHITE)
        pen.dot(0, 1, 4, "#1d2b45")
    else:
        x, y = (3, -2) if feeling is Feeling.THINKING else (0, 0)
        pen.oval(x, y, 6, 8, colour, None)
        pen.dot(x + 1.8, y - 3, 2.4, WHITE)
    if feeling in {Feeling.WORRIED, Feeling.GLUM}:
        pen.line([(-6 * side, -17), (8 * side, -11)], 3.5, colour)
    elif feeling is Feeling.SCARED and not lit:
        pen.line([(-5 * side, -20), (8 * side, -16)], 3.5, colour)
    elif feeling is Feeling.THINKING:
        brow = arc(3, -13, 7, 5, 200, 340) if side > 0 else [(-4, -14), (9, -14)]
        pen.line(brow, 3.5, colour)


def _mouth(pen: Pen, feeling: Feeling, colour: str, lit: bool) -> None:
    match feeling:
        case Feeling.CALM:
            pen.line(arc(0, -4, 13, 11, 25, 155), 4, colour)
        case Feeling.THINKING:
            pen.line([(-5, 4), (9, 1)], 4, colour)
        case Feeling.WORRIED:
            pen.line(curve((-12, 4), (-7, -8), (0, 16), (7, -8), (12, 4)), 4, colour)
        case Feeling.SCARED:
            pen.oval(0, 4, 9, 8 if lit else 10, colour, None)
            if not lit:
                pen.oval(0, 9, 5.5, 3.5, "#ff8091", None)
        case Feeling.JOYFUL:
            pen.shape(arc(0, -4, 15, 16, 0, 180), colour, colour)
            if not lit:
                pen.oval(0, 7, 8, 4.5, "#ff8091", None)
        case Feeling.GLUM:
            pen.line(arc(0, 10, 11, 10, 205, 335), 4, colour)


def draw_drop(pen: Pen) -> None:
    """Sweat, a tear or a splash, with its point upwards."""
    pen.shape([(0, -14), *arc(0, 0, 7, 7, -30, 210)], WATER)
