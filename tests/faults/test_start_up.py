"""What a host reads when `forca run` cannot serve, or can serve only one platform."""

import socket

from tests.faults.rooms import DiscordRoom, TelegramRoom, shown
from tests.support.process import Host, eventually, together
from tests.support.redis import free_port

WRONG_TELEGRAM = {"TELEGRAM_TOKEN": "4242:not-the-token-of-the-loopback-bot"}
WRONG_DISCORD = {"DISCORD_TOKEN": "MTAwMA.not.the-token-of-the-loopback-bot"}


async def test_what_stops_it_from_starting_is_one_plain_line(tmp_path):
    async def refused(named, *platforms, **variables):
        status, output = await host.finish("run", *platforms, **variables)
        assert status == 1 and len(output.splitlines()) == 1 and named in output, output
        assert "s3gredo" not in output and "not-the-token" not in output

    async with Host(tmp_path) as host:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            await together(
                refused("Telegram refused TELEGRAM_TOKEN", **WRONG_TELEGRAM),
                refused("Discord refused DISCORD_TOKEN", **WRONG_DISCORD),
                refused("No bot token is set", FORCA_REQUIRE_TOKEN="1"),
                refused(
                    "cannot be reached",
                    "telegram",
                    REDIS_URL=f"redis://:s3gredo@127.0.0.1:{free_port()}",
                    FORCA_DATA_DIR=str(tmp_path / "unused"),
                ),
                refused(
                    "FORCA_MONITOR_LISTEN",
                    "telegram",
                    FORCA_MONITOR_LISTEN=str(taken.getsockname()[1]),
                ),
            )
    assert not (tmp_path / "unused").exists()


async def test_without_a_token_the_terminal_chat_opens(tmp_path):
    async with Host(tmp_path) as host:
        status, output = await host.finish("run", typed="/forca\n")
    assert status == 0 and "No bot token is set" in output and "_ _" in output


async def test_one_platforms_trouble_leaves_the_other_playing(tmp_path):
    async def plays(room):
        await room.command("Ana", "forca")
        await room.tap("Ana", await shown(room, lambda seen: seen.letters), "A")
        await shown(room, lambda seen: seen.letters and "A" not in seen.letters)

    async def with_a_wrong_token(platform, kind, wrong):
        async with Host(tmp_path / platform) as host:
            bot = await host.start("run", platform, **wrong)
            await eventually(lambda: "refused" in bot.output, "the wrong token to be named")
            await plays(kind(host))
            assert "false" in await bot.until_health(200)
            assert await bot.terminate() == 0 and "Traceback" not in bot.output

    async def with_each_away_in_turn():
        async with Host(tmp_path / "away") as host:
            host.discord.down = True
            await host.start("run", "telegram", "discord")
            await plays(TelegramRoom(host))
            host.telegram.fail("silence")
            host.discord.down = False
            await plays(DiscordRoom(host))

    await together(
        with_a_wrong_token("telegram", TelegramRoom, WRONG_DISCORD),
        with_a_wrong_token("discord", DiscordRoom, WRONG_TELEGRAM),
        with_each_away_in_turn(),
    )
