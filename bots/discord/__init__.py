"""The Discord adapter: slash commands and Components V2, with no privileged intent."""

from forca.bots.discord.doctor import diagnose
from forca.bots.discord.runner import serve

__all__ = ["diagnose", "serve"]
