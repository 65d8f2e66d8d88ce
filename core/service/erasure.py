"""/esquecer, and the expiry of chats that removed the bot."""

from msgspec.structs import replace

from forca.core.game.calendar import DAY_SECONDS
from forca.core.service import boards, records
from forca.core.service.buttons import HOME, Press, Verb, button
from forca.core.service.events import native_id
from forca.core.service.screens import Choice, note
from forca.core.service.state import Chat, Erase
from forca.core.service.transaction import Transaction
from forca.core.service.turn import Turn

REMOVED_CHAT_SECONDS = 30 * DAY_SECONDS


async def ask(turn: Turn, argument: str) -> None:
    if turn.player.anonymous:
        turn.tell(note("anonymous"))
        return
    owner = native_id(turn.player.id)
    yes = Choice("button.erase", button(Verb.ERASE, owner, "yes", scope=HOME))
    no = Choice("button.cancel", button(Verb.ERASE, owner, "no", scope=HOME))
    turn.tell(note("erase.confirm", yes, no))


async def tap(turn: Turn, press: Press) -> None:
    tx, player = turn.tx, turn.player.id
    if not turn.private or press.argument(0) != native_id(player):
        turn.tell(note("erase.not_yours"))
        return
    if press.argument(1) != "yes":
        turn.replace(note("erase.kept"))
        return
    chats = await tx.get(records.MEMBERSHIPS)
    quota_key = records.quota(player, await turn.today())
    quota, daily_started = await tx.get(quota_key), await tx.get(records.DAILY_STARTED)
    # What keeps today's limits stays until they no longer matter, and then the home goes too.
    until = tx.now + 2 * DAY_SECONDS
    tx.wipe(Chat(private=True, budgets=tx.chat.budgets, tasks=tx.chat.tasks, erase_at=until))
    tx.put(quota_key, quota)
    tx.put(records.DAILY_STARTED, daily_started)
    for chat in chats:
        tx.relay(chat, Erase(player))
    turn.replace(note("erase.done"))


async def erase_member(tx: Transaction, player: str) -> None:
    await tx.fetch(records.career(player), records.CONFIG)
    if await tx.get(records.career(player)) is None:
        return
    tx.put(records.career(player), None)
    tx.change.unranked.append(player)
    tx.chat.outbox = [notice for notice in tx.chat.outbox if notice.player != player]
    for board in tx.chat.live():
        if player in board.game.names:
            await boards.update(tx, board, board.game.forget(player))
    config = await tx.get(records.CONFIG)
    lists = {
        key: replace(info, uploader=None) if info.uploader == player else info
        for key, info in config.lists.items()
    }
    tx.put(records.CONFIG, replace(config, lists=lists))


def bot_removed(turn: Turn) -> None:
    if turn.tx.exists:
        turn.chat.outbox = []
        turn.chat.erase_at = turn.now + REMOVED_CHAT_SECONDS


async def expire_chat(tx: Transaction) -> None:
    """A home keeps its index, or its player could no longer be erased from their groups."""
    memberships = await tx.get(records.MEMBERSHIPS)
    tx.wipe(Chat(tasks=tx.chat.tasks))
    if memberships:
        tx.put(records.MEMBERSHIPS, memberships)
