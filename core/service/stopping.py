"""/parar."""

from forca.core.game.round import Ending
from forca.core.service import boards
from forca.core.service.screens import note
from forca.core.service.state import Board
from forca.core.service.turn import Turn


async def stop(turn: Turn, argument: str) -> None:
    board, player = _meant(turn), turn.player.id
    if board is None:
        turn.tell(note("daily.cannot_stop") if turn.chat.live(turn.room) else boards.NO_GAME)
    elif board.game.stoppable_by(player, turn.now) or await turn.is_admin():
        await boards.play(turn, board, board.game.halt(Ending.STOPPED))
        turn.tell(note("stop.done"))
    else:
        turn.tell(note("stop.others_moved" if board.game.starter == player else "stop.bystander"))


def _meant(turn: Turn) -> Board | None:
    """The player's own game against Sigma, or else the room's game, or else anyone's."""
    with_sigma = [board for board in turn.chat.live() if not boards.is_match(board)]
    own = [board for board in with_sigma if board.game.starter == turn.player.id]
    if own_here := [board for board in own if board.room == turn.room]:
        return own_here[0]
    if match := boards.room_match(turn):
        return match
    return next(iter(own or [board for board in with_sigma if board.room == turn.room]), None)
