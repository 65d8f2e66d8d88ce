"""The board's pictures: ask for a key, then for its PNG. Pillow loads at the first drawing."""

from functools import lru_cache

from forca.bots.pictures.keys import Ending, Mood, face_key, gallows_key

__all__ = ["Ending", "Mood", "face_key", "gallows_key", "png"]


@lru_cache(maxsize=256)
def png(key: str) -> bytes:
    """The picture that a key names. The first call draws it, so keep that off the event loop."""
    from forca.bots.pictures.scenes import draw

    return draw(key)
