"""A card as Telegram's HTML and inline keyboard. Text shows as typed, and pings nobody."""

import html
import re
from collections.abc import Iterator, Sequence

from forca.bots.view.card import Button, Card, Span, Style, Tone

TEXT_LIMIT = 4096
CAPTION_LIMIT = 1024
TOAST_LIMIT = 200
KEYS_IN_A_ROW = 7

_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.CODE: "code", Style.BLOCK: "pre"}
_COLOURS = {Tone.PRIMARY: "primary", Tone.GOOD: "success", Tone.BAD: "danger"}
# Telegram turns @name into a mention anywhere but in code.
_MENTION = re.compile(r"((?<![A-Za-z0-9])@[A-Za-z0-9_]+)")

Keyboard = dict[str, list[list[dict[str, str]]]]


def to_html(card: Card, limit: int, *, art: bool) -> str:
    """The card's text, cut to `limit`, under its text drawing if that is wanted and fits."""
    spans = card.text
    if art and card.art and _units(f"{card.art}\n{card.plain}") <= limit:
        spans = (Span(card.art, Style.BLOCK), Span("\n"), *spans)
    return "".join(_span_html(span) for span in _within(spans, limit))


def toast(card: Card) -> str:
    return "".join(span.text for span in _within(card.text, TOAST_LIMIT))


def keyboard(card: Card, bot_username: str) -> Keyboard | None:
    """As plain JSON: the library's button objects cost more than the rest of an edit."""
    rows = [*_flow(card.keys), *filter(None, card.rows)]
    if not rows:
        return None
    return {"inline_keyboard": [[_button(each, bot_username) for each in row] for row in rows]}


def _flow(keys: Sequence[Button]) -> Iterator[Sequence[Button]]:
    """The fewest rows, as even as can be, since Telegram stretches each to the full width."""
    for rows_left in range(-(-len(keys) // KEYS_IN_A_ROW), 0, -1):
        width = -(-len(keys) // rows_left)
        yield keys[:width]
        keys = keys[width:]


def _button(button: Button, bot_username: str) -> dict[str, str]:
    fields = {"text": button.spent_label or button.label}
    if button.start:
        fields["url"] = f"https://t.me/{bot_username}?start={button.start}"
    else:
        fields["callback_data"] = button.data
    if button.tone in _COLOURS:
        fields["style"] = _COLOURS[button.tone]
    return fields


def _span_html(span: Span) -> str:
    if span.style in (Style.CODE, Style.BLOCK) or "@" not in span.text:
        return _tagged(span.text, span.style)
    pieces = enumerate(_MENTION.split(span.text))
    return "".join(_tagged(text, Style.CODE if i % 2 else span.style) for i, text in pieces)


def _tagged(text: str, style: Style) -> str:
    escaped, tag = html.escape(text, quote=False), _TAGS.get(style)
    return f"<{tag}>{escaped}</{tag}>" if tag and text else escaped


def _within(spans: Sequence[Span], limit: int) -> Iterator[Span]:
    if _units("".join(span.text for span in spans)) <= limit:
        yield from spans
        return
    room = limit - 1
    for span in spans:
        if _units(span.text) > room:
            kept = span.text.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore")
            yield Span(kept + "…", span.style)
            return
        room -= _units(span.text)
        yield span


def _units(text: str) -> int:
    """Length as Telegram counts it."""
    return len(text.encode("utf-16-le")) // 2
