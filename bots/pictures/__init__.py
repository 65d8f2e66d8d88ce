"""The board's pictures: ask for a key, then for its PNG. Pillow loads at the first drawing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import get_args

from forca.bots.pictures.keys import Ending, Mood, Scene, face_key, gallows_key

__all__ = ["Ending", "Mood", "face_key", "gallows_key", "paint", "png"]

# One thread: each that draws takes 20 MB for its canvas, and the process never gives that back.
_PAINTER = ThreadPoolExecutor(1, "pictures")


async def paint(key: str) -> bytes:
    """`png`, off the event loop."""
    return await asyncio.wrap_future(_PAINTER.submit(png, key))


@lru_cache(maxsize=256)
def png(key: str) -> bytes:
    """The picture that a key names. The first call draws it."""
    from forca.bots.pictures.gallows import draw_scene
    from forca.bots.pictures.portrait import draw_portrait

    for mood in get_args(Mood):
        if key == face_key(mood):
            return draw_portrait(mood).png()
    return draw_scene(Scene.from_key(key)).png()
