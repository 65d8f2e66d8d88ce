"""A loopback Discord, REST and gateway, for the real discord.py to talk to.

    async with FakeDiscord() as discord:
        channel = discord.add_channel(discord.add_guild())
        ana = discord.add_user("Ana")
        ...  # start the bot with discord.environment
        await discord.wait_until_online()
        board = (await ana.slash(channel, "forca")).message
        await ana.click(board, "A")
        await discord.wait_for(lambda: "A" not in board.letters)

Messages are live objects: an edit changes the one that a test already holds.
"""

from tests.support.discord_server.reading import Readable
from tests.support.discord_server.server import FakeDiscord
from tests.support.discord_server.world import BOT_PERMISSIONS, TOKEN

__all__ = ["BOT_PERMISSIONS", "TOKEN", "FakeDiscord", "Readable"]
