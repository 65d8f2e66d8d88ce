"""Too much at once: what piled up while the bot was away, and one user who will not stop."""

from tests.faults.rooms import DiscordRoom, TelegramRoom, shown
from tests.support.process import Host, eventually, together

SLOW_DOWN = "🐢"


async def test_neither_a_backlog_nor_a_flooder_swamps_a_chat(tmp_path):
    async with Host(tmp_path) as host:
        backlog = TelegramRoom(host)
        for number in range(30):
            for command in ("forca", "ajuda", "ranking", "parar"):
                await backlog.command(f"Pessoa {number}", command)
        await backlog.command("Ana", "forca")
        for update in host.telegram.updates.pending:
            update["message"]["date"] -= 3600
        await host.serve("telegram", "discord")
        await together(_catches_up(host, backlog), _telegram_flood(host), _discord_flood(host))
        assert host.telegram.refused(429) == 0


async def _catches_up(host, room):
    async def nothing_is_owed():
        return "telegram:sends" not in (await store.dump(room.chat)).alarms

    await eventually(lambda: not _waiting_in(host, room), "the backlog to be read")
    async with host.store() as store:
        await eventually(nothing_is_owed, "the replies to go out")
    assert sum(bool(seen.letters) for seen in room.seen()) == 1
    # Of 121 commands: the live board, two replies, and what went out while they were being read.
    assert len(room.seen()) <= 8, room.seen()


def _waiting_in(host, room):
    messages = (update.get("message") for update in host.telegram.updates.pending)
    return any(message and message["chat"]["id"] == room.group.id for message in messages)


async def _telegram_flood(host):
    room = TelegramRoom(host)
    await room.command("Ana", "forca")
    board = await shown(room, lambda seen: seen.letters)
    flood = [room.user("Troll").press(board.message, board.buttons["A"]) for _ in range(300)]
    for _ in range(100):
        await room.command("Troll", "perfil")
    answer = await room.tap("Ana", board, "E")
    assert (await eventually(answer, "Ana's answer"))[0] in "✅❌"
    await shown(room, lambda seen: seen.game == board.game and "E" not in seen.letters)
    assert sum((tap.toast or "").startswith(SLOW_DOWN) for tap in flood) > len(flood) / 2
    assert len(room.seen()) <= 8


async def _discord_flood(host):
    room = DiscordRoom(host)
    await room.command("Ana", "forca")
    board = await shown(room, lambda seen: seen.letters)
    answers = []
    while not any((answer() or "").startswith(SLOW_DOWN) for answer in answers):
        assert len(answers) < 1000
        answers += await together(*(room.tap("Troll", board, "A") for _ in range(20)))
    await room.tap("Ana", board, "E")
    await shown(room, lambda seen: seen.game == board.game and "E" not in seen.letters)
    assert not host.discord.complaints
