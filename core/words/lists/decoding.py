"""Bytes to text, whichever encoding a user's program saved them in. Decoding never fails."""

import codecs
import re

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKED = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_UNMARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# Windows, Excel's "CSV (Macintosh)" and its "CSV (MS-DOS)". The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_ACCENT_IN_A_WORD = re.compile(
    r"(?<=[a-zç])[áàâãçéêíóôõúü]|(?<=[A-ZÇ])[ÁÂÃÇÉÊÍÓÔÕÚÜ](?![a-z])|\b[ÁÂÉÍÓÔÚáâéíóôú](?=[a-zA-Z])"
)
# Windows passes the five bytes that its code page leaves undefined straight through.
_WINDOWS_BYTE = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(128, 160)
}


def decode(data: bytes) -> str:
    """The text of a file, without its byte-order mark."""
    for marks, encoding in _MARKED:
        if data.startswith(marks):
            return data.decode(encoding, "replace")
    if wide := _wide_encoding(data[:4096]):
        return data.decode(wide, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    text = _utf8(data)
    return _decode_legacy(data) if text is None else _undo_double_encoding(text)


def _utf8(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _wide_encoding(sample: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark: whichever reads as mostly Latin text."""
    if b"\0" in sample:
        for encoding in _UNMARKED:
            text = sample.decode(encoding, "replace")
            if sum("\t" <= char <= "\xff" for char in text) > 0.7 * len(text):
                return encoding
    return None


def _decode_legacy(data: bytes) -> str:
    """Line by line, because a file edited on two systems can be partly UTF-8."""
    lines = [(line, _utf8(line)) for line in data.splitlines(keepends=True)]
    sample = b"".join(line for line, text in lines if text is None)[:65536]
    encoding = max(
        _LEGACY, key=lambda name: len(_ACCENT_IN_A_WORD.findall(sample.decode(name, "replace")))
    )
    return "".join(text or line.decode(encoding, "replace") for line, text in lines)


def _undo_double_encoding(text: str) -> str:
    """Mend `maÃ§Ã£`, which Excel leaves when it opens UTF-8 as Windows text and saves it."""
    if "Ã" not in text:
        return text
    try:
        return text.translate(_WINDOWS_BYTE).encode("latin-1").decode()
    except UnicodeError:
        return text
