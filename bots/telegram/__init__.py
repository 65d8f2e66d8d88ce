"""The Telegram adapter: updates become events, and cards become messages."""

from forca.bots.telegram.diagnosis import diagnose
from forca.bots.telegram.serving import serve

__all__ = ["diagnose", "serve"]
