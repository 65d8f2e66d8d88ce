"""Delivering what one chat's commit left for another."""

from forca.core.service import daily, erasure, outbox, records
from forca.core.service.state import DailyScore, Enlist, Erase, Forward, Relay, SetVisit
from forca.core.service.transaction import Transaction
from forca.core.service.world import AlreadyApplied, World


async def deliver(world: World, relay: Relay) -> None:
    """Apply a parcel once, following its chat if that has moved."""

    async def unpack(tx: Transaction) -> str | None:
        if tx.chat.moved_to:
            return tx.chat.moved_to
        tx.change.event = relay.id
        match relay.parcel:
            case Enlist(chat):
                chats = await tx.get(records.MEMBERSHIPS)
                tx.put(records.MEMBERSHIPS, tuple(dict.fromkeys((*chats, chat))))
            case Forward(notice):
                outbox.enqueue(tx.chat, notice)
            case SetVisit(visit):
                tx.chat.private, tx.chat.visit = True, visit
            case DailyScore() as score:
                await daily.enter_score(tx, score)
            case Erase(player):
                await erasure.erase_member(tx, player)
        return None

    address: str | None = relay.to
    try:
        while address:
            address = await world.transact(address, unpack, relay.id)
    except AlreadyApplied:
        pass
