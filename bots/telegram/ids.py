"""Telegram's numbers as the core's ids, and back."""

from forca.core.service.events import native_id

PLATFORM = "telegram"


def core_id(number: int | str) -> str:
    return f"{PLATFORM}:{number}"


def telegram_id(chat: str) -> int:
    return int(native_id(chat))
