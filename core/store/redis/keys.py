"""Where a chat lives. Changing anything here changes the stored format."""

from zlib import crc32

FORMAT_KEY = b"forca:format"

# One hash tag in each sixteenth of a cluster's slots.
_TAGS = b"ma qp dj wz lg pv uh iy ly ph uv yc rz qn dt ha"
PARTITIONS = [b"forca:{%b}:" % tag for tag in _TAGS.split()]


def partition(name: bytes) -> bytes:
    """The prefix of every key that a chat, or a limiter, of this name touches."""
    return PARTITIONS[crc32(name) % len(PARTITIONS)]
