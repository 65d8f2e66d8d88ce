"""The baseline: python-telegram-bot making a given mix of API calls, and nothing else.

    python -m benchmarks.load.bare KIND '{"editMessageCaption": 0.6, ...}'

It answers every tap, and makes each other call so many times for a tap. It has no game, store or
pacing, and builds its keyboard once.
"""

import itertools
import json
import os
import sys
from collections import Counter
from string import ascii_uppercase
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto, Message, Update
from telegram.ext import Application, CallbackQueryHandler

from forca.bots.telegram.transport import Transport, slim

KINDS = {
    "stock": "as it comes, on httpx",
    "aiohttp": "on the bot's transport",
    "lean": "with all of the bot's shortcuts",
}
METHODS = ("editMessageCaption", "editMessageMedia", "sendPhoto")

_TOAST = "✅ Tem A! Apareceu 2 vezes."
_CAPTION = "<b>🐾 Animais</b> · 6 letras\n<pre>_ A _ A _ _</pre>\n❤️❤️❤️❤️🤍  Erros: E\nJogada {}"
_KEYS = [InlineKeyboardButton(x, callback_data=f"l:abcdefgh.0:{x}") for x in ascii_uppercase]
_ACTIONS = [InlineKeyboardButton(x, callback_data="h:abcdefgh.0") for x in ("💡 Dica", "🎯 Chutar")]
_KEYBOARD = InlineKeyboardMarkup([_KEYS[:7], _KEYS[7:14], _KEYS[14:20], _KEYS[20:], _ACTIONS])


class SlimUpdates(Transport):
    """Drops a tapped message's keyboard before the library can build it, as the bot does."""

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        reply = Transport.parse_json_payload(payload)
        for update in reply.get("result", ()):
            slim(update.get("callback_query", {}).get("message"))
        return reply


def main(kind: str, mix: dict[str, float]) -> None:
    root, owed, edits = os.environ["TELEGRAM_API_URL"], Counter[str](), itertools.count()
    buttons: dict[str, Any] = {"reply_markup": _KEYBOARD}
    if kind == "lean":
        buttons = {"api_kwargs": {"reply_markup": _KEYBOARD.to_dict()}}

    async def on_tap(update: Update, _: object) -> None:
        query = update.callback_query
        board = query and query.message
        assert query and isinstance(board, Message)
        await query.answer(_TOAST)
        photo = board.photo[-1].file_id
        owed.update(mix)
        for method in METHODS:
            if owed[method] < 1:
                continue
            owed[method] -= 1
            caption: dict[str, Any] = {
                "caption": _CAPTION.format(next(edits)),
                "parse_mode": "HTML",
            }
            if method == "editMessageCaption":
                await board.edit_caption(**caption, **buttons)
            elif method == "editMessageMedia":
                await board.edit_media(InputMediaPhoto(photo, **caption), **buttons)
            else:
                await board.chat.send_photo(photo, **caption, **buttons)

    builder = Application.builder().token(os.environ["TELEGRAM_TOKEN"]).base_url(f"{root}/bot")
    if kind == "stock":
        # Under load, this takes less CPU than one update at a time, and half as much as 256.
        builder.concurrent_updates(4)
    else:
        polling = SlimUpdates if kind == "lean" else Transport
        builder.request(Transport(root, connections=256, seconds=30)).concurrent_updates(True)
        builder.get_updates_request(polling(root, connections=2, seconds=30))
    application = builder.build()
    application.add_handler(CallbackQueryHandler(on_tap))
    application.run_polling()


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
