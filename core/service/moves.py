"""Moves on a board that people are guessing: letters, the hint, all-ins, and /parar."""

from math import ceil

from forca.core.game.match import Match
from forca.core.game.mental import Mental
from forca.core.game.round import Ending, Refusal
from forca.core.letters import ALPHABET, fold, letters_of, tidy
from forca.core.service import boards, forms, mind_reading
from forca.core.service.buttons import HOME, Press, Verb, button, command
from forca.core.service.events import Text
from forca.core.service.outcome import Reach
from forca.core.service.screens import Choice, FormKind, note
from forca.core.service.state import Board
from forca.core.service.turn import Turn

MAX_OFFERS = 10
NO_GAME = note("no_game", Choice("button.play", command("forca")))


async def tap_letter(turn: Turn, press: Press) -> None:
    letter = press.argument(1)
    if len(letter) != 1 or letter not in ALPHABET:
        turn.tell(note("unknown_button"))
    elif found := boards.find(turn, press.argument(0), Match):
        boards.notice_message(turn, found[0])
        await _guess(turn, *found, letter)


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
        _ask_for_word(turn, found[0])


async def guess_command(turn: Turn, word: str) -> None:
    board = _current(turn)
    if board is None:
        turn.tell(NO_GAME)
    elif not word:
        _ask_for_word(turn, board)
    else:
        await _all_in(turn, board, word)


async def take_guess(turn: Turn, tag: str, word: str) -> None:
    # The form was open for a while, so a repost in the meantime does not count against it.
    board = turn.chat.boards.get(tag.partition(".")[0])
    if board is None or board.game.ending:
        turn.tell(note("refused.over"))
    else:
        await _all_in(turn, board, word)


async def typed(turn: Turn, text: Text) -> None:
    """A letter is a move, and a word that fits is an offer. In a group, all else is talk."""
    replied = (b for b in turn.chat.live() if b.message and b.message.id == text.replies_to)
    board = next(replied, None) or (_current(turn) if turn.private else None)
    word = tidy(text.text).rstrip("?!. ")
    is_letter = len(word) == 1 and fold(word) in ALPHABET
    if board is None:
        if turn.private or is_letter:
            turn.tell(note("board.replaced") if boards.room_match(turn) else NO_GAME)
    elif isinstance(board.game, Mental) and board.game.starter == turn.player.id:
        await mind_reading.confess(turn, board, board.game, word)
    elif isinstance(board.game, Match) and is_letter:
        await _guess(turn, board, board.game, word)
    elif isinstance(board.game, Match):
        _offer(turn, board, board.game, word)


def _offer(turn: Turn, board: Board, match: Match, word: str) -> None:
    problem, letters = forms.unplayable(word), letters_of(word)
    refusal = None if problem else match.refusal_of(turn.player.id, letters, turn.now)
    if not turn.private and (problem or refusal in (Refusal.MISFIT, Refusal.OUT, Refusal.OWN_WORD)):
        return
    if problem:
        turn.tell(problem)
    elif refusal:
        _refuse(turn, match, refusal, letters)
    else:
        offer = turn.tx.new_id(4)
        board.offers = dict(
            [*board.offers.items(), (offer, (turn.player.id, letters))][-MAX_OFFERS:]
        )
        yes = Choice("button.all_in", button(Verb.ALL_IN, board.id, offer))
        text = "offer.solo" if match.round.solo else "offer.group"
        turn.tell(note(text, yes, name=turn.player.name, word=word.upper()))


async def tap_all_in(turn: Turn, press: Press) -> None:
    board = turn.chat.boards.get(press.argument(0))
    if board is None or not isinstance(board.game, Match):
        turn.tell(note("refused.over"))
    elif (offer := board.offers.get(press.argument(1))) is None:
        turn.tell(note("offer.expired"))
    elif offer[0] != turn.player.id:
        turn.tell(note("offer.not_yours"))
    else:
        await _guess(turn, board, board.game, offer[1])


async def stop(turn: Turn, argument: str) -> None:
    """Stops the player's own game against Sigma, or else the room's, or else anyone's."""
    player, here = turn.player.id, turn.chat.live(turn.room)
    own = [b for b in turn.chat.live() if b.game.starter == player and not boards.is_match(b)]
    others = sorted((b for b in here if not boards.is_daily(b)), key=boards.is_match, reverse=True)
    board = next(iter([b for b in own if b in here] or others or own), None)
    if board is None:
        turn.tell(note("daily.cannot_stop") if here else NO_GAME)
    elif board.game.stoppable_by(player, turn.now) or await turn.is_admin():
        await boards.play(turn, board, board.game.halt(Ending.STOPPED))
        turn.tell(note("stop.done"))
    else:
        turn.tell(note("stop.others_moved" if board.game.starter == player else "stop.bystander"))


def _current(turn: Turn) -> Board | None:
    """The board that a typed word is meant for: the one last played on or asked for."""
    candidates = [
        board
        for board in turn.chat.live()
        if (board.room == turn.room or boards.is_daily(board)) and _takes_words(turn, board)
    ]
    return max(reversed(candidates), key=lambda board: board.game.active_at, default=None)


def _takes_words(turn: Turn, board: Board) -> bool:
    game = board.game
    if isinstance(game, Mental):
        return game.awaits_word and game.starter == turn.player.id
    return isinstance(game, Match)


def _ask_for_word(turn: Turn, board: Board) -> None:
    if turn.has_dialogs:
        kind = FormKind.GUESS if boards.is_match(board) else FormKind.CONFESS
        scope = HOME if boards.is_daily(board) else ""
        turn.answer(forms.form(kind, board.tag, scope), Reach.PERSONAL)
    else:
        turn.tell(note("guess.how_private" if turn.private else "guess.how"))


async def _all_in(turn: Turn, board: Board, word: str) -> None:
    if isinstance(board.game, Mental):
        await mind_reading.confess(turn, board, board.game, word)
    elif problem := forms.unplayable(word):
        turn.tell(problem)
    elif isinstance(board.game, Match):
        await _guess(turn, board, board.game, tidy(word))


async def _guess(turn: Turn, board: Board, match: Match, text: str) -> None:
    played = match.guess(turn.player.id, text, turn.now)
    if isinstance(played, Refusal):
        _refuse(turn, match, played, letters_of(text))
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


def _refuse(turn: Turn, match: Match, refusal: Refusal, letters: str) -> None:
    if refusal is Refusal.REPEATED and len(letters) > 1:
        turn.tell(note("refused.repeated_word"))
    else:
        seconds = ceil(match.round.wait(turn.player.id, turn.now))
        turn.tell(note(f"refused.{refusal}", letter=letters[0].upper(), seconds=seconds))
