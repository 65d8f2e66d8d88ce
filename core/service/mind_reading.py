"""/pensei: Sigma guesses a word that stays in the player's head."""

from msgspec.structs import replace

from forca.core.game.mental import MAX_LETTERS, Mental
from forca.core.game.table import ABANDONED_SECONDS
from forca.core.letters import MIN_LENGTH, tidy
from forca.core.service import boards, forms
from forca.core.service.buttons import Press, command, number
from forca.core.service.outcome import Reach
from forca.core.service.screens import Choice, FormKind, note
from forca.core.service.state import Board
from forca.core.service.turn import Turn

GAMES_FOR_A_GROUP = 2
YES, NO, UNDO, TELL = "y", "n", "u", "t"
_USUAL_LENGTHS = range(3, 15)


async def start(turn: Turn, argument: str) -> None:
    running = [board for board in turn.chat.live() if isinstance(board.game, Mental)]
    if own := [board for board in running if board.game.starter == turn.player.id]:
        await boards.repost(turn, own[0])
        return
    lengths = tuple(number(part) for part in argument.replace(",", " ").split())
    active = [board for board in running if turn.now - board.game.active_at < ABANDONED_SECONDS]
    if turn.player.anonymous:
        turn.tell(note("anonymous"))
    elif len(active) >= GAMES_FOR_A_GROUP:
        turn.tell(note("challenge.group_full"))
    elif not lengths:
        choices = (Choice(str(n), command("pensei", str(n))) for n in _USUAL_LENGTHS)
        turn.tell(note("mental.how_long", *choices))
    elif min(lengths) < 1 or not MIN_LENGTH <= sum(lengths) <= MAX_LETTERS:
        turn.tell(note("mental.bad_length", least=MIN_LENGTH, most=MAX_LETTERS))
    elif boards.has_space(turn):
        lives = (await turn.config()).lives
        game = Mental(starter=turn.player.id, active_at=turn.now, lengths=lengths, lives=lives)
        await boards.open_board(turn, game, as_answer=False)
        turn.toast(note("mental.taken"))


async def tap(turn: Turn, press: Press) -> None:
    if not (found := boards.find(turn, press.argument(0), Mental)):
        return
    (board, game), step, choice = found, number(press.argument(1)), press.argument(2)
    if game.starter != turn.player.id:
        turn.tell(note("mental.not_yours"))
    elif choice == TELL and turn.has_dialogs:
        turn.answer(forms.form(FormKind.CONFESS, board.tag), Reach.PERSONAL)
    elif choice == TELL:
        turn.tell(note("mental.tell_private" if turn.private else "mental.tell"))
    elif choice == UNDO:
        await _step(turn, board, game.undo(), "mental.undone", "mental.nothing_to_undo")
    elif step != len(game.replies) or game.asking is None:
        # A second tap on "no" must not answer a letter that the player has not seen yet.
        turn.tell(note("mental.answered"))
    elif choice in (YES, NO):
        answered = game.answer(hit=choice == YES)
        await _step(turn, board, answered, "mental.noted", "mental.pick_first")
    else:
        picked = game.pick(number(choice))
        done = "mental.picked" if len(picked.picked) > len(game.picked) else "mental.unpicked"
        await _step(turn, board, picked, done, "mental.position_taken")


async def _step(turn: Turn, board: Board, game: Mental, done: str, unchanged: str) -> None:
    if game == board.game:
        turn.tell(note(unchanged))
    else:
        boards.notice_message(turn, board)
        turn.toast(note(done))
        await boards.play(turn, board, replace(game, active_at=turn.now))


async def confess(turn: Turn, board: Board, game: Mental, word: str) -> None:
    if game.starter != turn.player.id:
        turn.tell(note("mental.not_yours"))
    elif not game.awaits_word:
        turn.tell(note("mental.use_buttons"))
    elif problem := await forms.unwelcome(turn, word):
        turn.tell(problem)
    elif closed := game.confess(tidy(word)):
        turn.toast(note("mental.noted"))
        await boards.play(turn, board, closed)
    else:
        turn.tell(note("mental.other_length", count=len(game.slots)))
