"""Opening, finding and changing the boards of a chat, whatever game is on them."""

from typing import TypeVar

from forca.core.game.match import Match, Mode
from forca.core.service import outbox
from forca.core.service.buttons import command
from forca.core.service.events import Command, Tap, Text
from forca.core.service.outcome import Reach
from forca.core.service.payout import enlist, pay
from forca.core.service.screens import Choice, note
from forca.core.service.state import Board, Game, Posted
from forca.core.service.transaction import Transaction
from forca.core.service.turn import Turn

G = TypeVar("G", bound=Game)

NO_GAME = note("no_game", Choice("button.play", command("forca")))
MAX_BOARDS = 60
# How long an adapter has to post a board as its own answer, before the sender does.
HAND_OVER_SECONDS = 4


def room_match(turn: Turn) -> Board | None:
    """The one game that people are guessing together in this room."""
    return next((b for b in turn.chat.live(turn.room) if is_match(b) and not is_daily(b)), None)


def is_match(board: Board) -> bool:
    return isinstance(board.game, Match)


def is_daily(board: Board) -> bool:
    return isinstance(board.game, Match) and board.game.mode is Mode.DAILY


def has_space(turn: Turn) -> bool:
    """Whether the chat can take one more game. Tells the player if not."""
    if len(turn.chat.live()) < MAX_BOARDS:
        return True
    turn.tell(note("too_many_games", limit=MAX_BOARDS))
    return False


async def seat(turn: Turn, game: G) -> G:
    """The game with this turn's player in it, under their current name."""
    player = turn.player
    if game.names.get(player.id) == player.name:
        return game
    await enlist(turn)
    return game.seat(player.id, player.name, ranked=not player.anonymous)  # type: ignore[return-value]


async def open_board(turn: Turn, game: Game, *, as_answer: bool = True) -> Board:
    """Start a game. Without `as_answer`, its board is a message apart from the command."""
    chat = turn.chat
    board = Board(
        id=turn.tx.new_id(),
        room=turn.room,
        since=turn.now,
        game=await seat(turn, game),
        pictures=(await turn.config()).pictures,
    )
    undrawn = [old.id for old in chat.boards.values() if old.game.ending]
    for old_id in undrawn[:-MAX_BOARDS]:
        del chat.boards[old_id]
    chat.boards[board.id] = board
    _focus_on(turn, board)
    if as_answer:
        _hand_over(turn, board)
    return board


async def repost(turn: Turn, board: Board) -> None:
    """Bring a board to the bottom of the chat, and retire the old message."""
    if board.message is None and board.stale:
        board.retry_at = min(board.retry_at, turn.now + HAND_OVER_SECONDS)
        turn.toast(note("board.on_its_way"))
        return
    if board.message:
        outbox.retire(turn.chat, board, board.message, turn.now)
    board.message, board.room, board.since, board.retry_at = None, turn.room, turn.now, 0
    board.pictures = (await turn.config()).pictures
    _focus_on(turn, board)
    board.edition += 1
    board.revision += 1
    _hand_over(turn, board)


def _focus_on(turn: Turn, board: Board) -> None:
    if turn.private:
        turn.chat.focus = board.id


def _hand_over(turn: Turn, board: Board) -> None:
    if not turn.has_dialogs:
        turn.toast(note("board.on_its_way"))
    elif is_daily(board):
        board.personal = True
        turn.answer(board, Reach.PERSONAL)
    else:
        board.retry_at = turn.now + HAND_OVER_SECONDS
        turn.answer(board, Reach.PUBLIC)


def find(turn: Turn, tag: str, kind: type[G]) -> tuple[Board, G] | None:
    """The live board that a button names. Tells the player if there is none."""
    board = turn.chat.boards.get(tag.partition(".")[0])
    if board is None or board.game.ending or not isinstance(board.game, kind):
        turn.tell(note("refused.over"))
        return None
    if board.tag != tag:
        turn.tell(note("board.replaced"))
        return None
    return board, board.game


def notice_message(turn: Turn, board: Board) -> None:
    """Learn from a tap on a message that was posted just before a crash, and never recorded."""
    tapped = turn.event.message
    if board.personal or tapped is None or not isinstance(turn.event.action, Tap):
        return
    if board.message is None:
        board.message = Posted(tapped, "")
    elif board.message.id != tapped:
        outbox.retire(turn.chat, board, Posted(tapped, ""), turn.now)


async def update(tx: Transaction, board: Board, game: Game) -> None:
    """Put a game's new state on its board, and pay for it if that ended it."""
    if not board.stale:
        board.since = tx.now
    board.game = await pay(tx, board, game) if game.ending else game
    board.revision += 1


async def play(turn: Turn, board: Board, game: Game) -> None:
    """`update`, for a player's own move."""
    await update(turn.tx, board, game)
    _focus_on(turn, board)
    if board.message:
        board.retry_at = 0  # someone can reach the bot from there, so it is worth trying at once
    if board.personal:
        typed = isinstance(turn.event.action, Command | Text)
        turn.answer(board, Reach.PERSONAL if typed else Reach.REPLACE)
