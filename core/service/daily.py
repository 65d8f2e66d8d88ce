"""/diaria: one word a day for everyone, played once, at the player's home."""

from forca.core.game.calendar import day_at
from forca.core.game.match import Match, Mode
from forca.core.game.round import Ending, Round
from forca.core.service import boards, drawing, records
from forca.core.service.buttons import Press, Verb, button, command
from forca.core.service.config import Config
from forca.core.service.events import Command, Tap
from forca.core.service.payout import enlist
from forca.core.service.ranking import read_table
from forca.core.service.records import DailyWord
from forca.core.service.screens import Choice, DailyShare, DailyTable, note
from forca.core.service.state import DailyScore
from forca.core.service.transaction import Transaction
from forca.core.service.turn import Turn
from forca.core.service.world import World

LINK = "diaria"


async def daily(turn: Turn, argument: str) -> None:
    day = day_at(turn.now).toordinal()
    if turn.private:
        await _play(turn, day)
        return
    await enlist(turn)
    record = await turn.tx.peek(turn.player.id, records.DAILY_RECORD)
    if record.day == day:
        await enter_score(turn.tx, DailyScore(turn.player.id, day, record.lives_left))
    if record.day != day and turn.has_dialogs:
        turn.forward(turn.player.id, turn.room, Command("diaria"))
    else:
        # As a second step, so that the table has the score entered above.
        turn.forward(turn.tx.chat_id, turn.room, Tap(button(Verb.DAILY_TABLE)))


async def show_table(turn: Turn, press: Press) -> None:
    day = day_at(turn.now).toordinal()
    rows, own, players = await read_table(turn, records.daily_table(day))
    play = Choice("button.play_daily", command("diaria"))
    if not turn.has_dialogs:
        play = Choice(play.label, start=LINK)
    turn.announce(DailyTable(day, rows, own, players, play))


async def share(turn: Turn, press: Press) -> None:
    record = await turn.tx.peek(turn.player.id, records.DAILY_RECORD)
    if record.day:
        turn.toast(note("daily.forward_it"))
        turn.announce(DailyShare(turn.player.name, record))
    else:
        turn.tell(note("daily.nothing_to_share"))


async def enter_score(tx: Transaction, score: DailyScore) -> None:
    """Put a member's result in this group's table, once."""
    table = records.daily_table(score.day)
    is_member = await tx.get(records.career(score.player)) is not None
    entered = (await tx.standings(table.name, 1, score.player)).own is not None
    if is_member and not entered:
        tx.score(table, score.player, score.lives_left)


async def _play(turn: Turn, day: int) -> None:
    tx = turn.tx
    for board in filter(boards.is_daily, turn.chat.live()):
        if isinstance(board.game, Match) and board.game.day >= day:
            await boards.repost(turn, board)
            return
        await boards.update(tx, board, board.game.halt(Ending.EXPIRED))
    await tx.fetch(records.DAILY_STARTED, records.DAILY_RECORD, records.CONFIG)
    record = await tx.get(records.DAILY_RECORD)
    if record.day >= day:
        turn.tell(DailyShare(turn.player.name, record))
    elif await tx.get(records.DAILY_STARTED) >= day:
        turn.tell(note("daily.already_played"))
    else:
        word = await _word_of(turn.world, day)
        tx.put(records.DAILY_STARTED, day)
        match = Match(
            starter=turn.player.id,
            active_at=turn.now,
            mode=Mode.DAILY,
            round=Round(word.word, solo=True),
            category=word.category,
            hint=word.hint,
            pays=False,
            day=day,
        )
        await boards.open_board(turn, match)


async def _word_of(world: World, day: int) -> DailyWord:
    """Drawn at random by whoever asks first, so no order exists to be read or worked out."""

    async def read_or_draw(tx: Transaction) -> DailyWord:
        if word := await tx.get(records.daily_word(day)):
            return word
        drawn = await drawing.draw(tx, world.bank, Config())
        assert drawn, "the shared chat vetoes nothing"
        word = DailyWord(drawn.word, drawn.hint, drawn.category)
        tx.put(records.daily_word(day), word)
        return word

    return await world.transact(records.SHARED_CHAT, read_or_draw)
