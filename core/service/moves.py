"""Moves on a board that people are guessing: its buttons, and any guess once it is read."""

from math import ceil

from forca.core.game.match import Match
from forca.core.game.round import Ending, Refusal
from forca.core.letters import ALPHABET, fold, letters_of
from forca.core.service import boards, forms
from forca.core.service.buttons import HOME, Press
from forca.core.service.outcome import Reach
from forca.core.service.screens import FormKind, note
from forca.core.service.state import Board
from forca.core.service.turn import Turn


async def tap_letter(turn: Turn, press: Press) -> None:
    letter = press.argument(1)
    if len(letter) != 1 or letter not in ALPHABET:
        turn.tell(note("unknown_button"))
    elif found := boards.find(turn, press.argument(0), Match):
        boards.notice_message(turn, found[0])
        await guess(turn, *found, letter)


async def tap_hint(turn: Turn, press: Press) -> None:
    if not (found := boards.find(turn, press.argument(0), Match)):
        return
    board, match = found
    hinted = match.show_hint(turn.player.id, turn.now)
    if isinstance(hinted, Refusal):
        turn.tell(note(f"refused.{hinted}"))
    else:
        turn.toast(note("move.hint"))
        await boards.play(turn, board, await boards.seat(turn, hinted))


async def tap_guess(turn: Turn, press: Press) -> None:
    if found := boards.find(turn, press.argument(0), Match):
        ask_for_word(turn, found[0])


def ask_for_word(turn: Turn, board: Board) -> None:
    if turn.has_dialogs:
        kind = FormKind.GUESS if boards.is_match(board) else FormKind.CONFESS
        scope = HOME if boards.is_daily(board) else ""
        turn.answer(forms.form(kind, board.tag, scope), Reach.PERSONAL)
    else:
        turn.tell(note("guess.how_private" if turn.private else "guess.how"))


async def guess(turn: Turn, board: Board, match: Match, text: str) -> None:
    played = match.guess(turn.player.id, text, turn.now)
    if isinstance(played, Refusal):
        refuse(turn, match, played, letters_of(text))
        return
    move, letter = played.round.moves[-1], fold(text).upper()
    if played.ending is Ending.WON:
        turn.toast(note("move.won"))
    elif move.all_in:
        turn.toast(note("move.wrong_word_last" if played.ending else "move.wrong_word"))
    elif move.revealed:
        turn.toast(note("move.hit", letter=letter, count=move.revealed))
    elif lives := played.round.lives_left:
        turn.toast(note("move.miss", letter=letter, lives=lives))
    else:
        turn.toast(note("move.last_miss", letter=letter))
    await boards.play(turn, board, await boards.seat(turn, played))


def refuse(turn: Turn, match: Match, refusal: Refusal, letters: str) -> None:
    if refusal is Refusal.REPEATED and len(letters) > 1:
        turn.tell(note("refused.repeated_word"))
    else:
        seconds = ceil(match.round.wait(turn.player.id, turn.now))
        turn.tell(note(f"refused.{refusal}", letter=letters[0].upper(), seconds=seconds))
