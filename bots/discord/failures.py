"""What can go wrong on the way to Discord, and how to name it in a log."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # time-outs are OSErrors

# Discord's JSON error codes.
UNKNOWN_MESSAGE = 10008
TOO_MANY_EDITS_OF_OLD_MESSAGE = 30046
NOT_THE_AUTHOR = 50005
MISSING_PERMISSIONS = 50013
INVALID_BODY = 50035

_CAUSES = {
    10003: "the channel is gone",
    10062: "the interaction had expired",
    50001: "the bot cannot see the channel",
    50007: "the player takes no direct messages",
    MISSING_PERMISSIONS: "the bot lacks a permission there",
    50083: "the thread is archived",
    160005: "the thread is locked",
}


def cause_of(error: BaseException) -> str:
    """Never the error's own text, which may quote a message or an address that holds a token."""
    if isinstance(error, discord.HTTPException):
        return _CAUSES.get(error.code, f"HTTP {error.status}, code {error.code}")
    return type(error).__name__
