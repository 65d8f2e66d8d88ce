"""Bytes to text, whichever encoding a user's program saved them in."""

import codecs


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
