"""What players type at a game: /chutar, a letter, or a word that might be an all-in."""

from forca.core.game.match import Match
from forca.core.game.mental import MAX_LETTERS, Mental
from forca.core.game.round import Refusal
from forca.core.letters import ALPHABET, MIN_LENGTH, fold, letters_of, tidy
from forca.core.service import boards, drawing, forms, mind_reading, moves, records, starting
from forca.core.service.buttons import Press, Verb, button, number
from forca.core.service.events import Submit, Text
from forca.core.service.screens import Choice, FormKind, note
from forca.core.service.state import Board
from forca.core.service.turn import Turn

MAX_OFFERS = 10


async def guess_command(turn: Turn, word: str) -> None:
    board = _current(turn)
    if daily := await _daily_shown_here(turn):
        if board:
            # A wrong all-in would end the one game, or show the day's word on the other.
            turn.tell(note("guess.which_board"))
        elif word:
            answer = Submit(forms.form(FormKind.GUESS, daily.tag).data, (word,))
            turn.forward(turn.player.id, turn.room, answer)
        else:
            moves.ask_for_word(turn, daily)
    elif board is None:
        _no_game(turn)
    elif word:
        await _all_in(turn, board, word)
    else:
        moves.ask_for_word(turn, board)


async def take_guess(turn: Turn, tag: str, word: str) -> None:
    # The form was open for a while, so a repost in the meantime does not count against it.
    board = turn.chat.boards.get(tag.partition(".")[0])
    if board is None or board.game.ending:
        turn.tell(note("refused.over"))
    else:
        await _all_in(turn, board, word)


async def text(turn: Turn, message: Text) -> None:
    """A letter is a move, and a word that fits is an offer. In a group, all else is talk."""
    replied = [b for b in turn.chat.live() if b.message and b.message.id == message.replies_to]
    board, word = replied[0] if replied else _current(turn), _bare(message.text)
    is_letter = len(word) == 1 and fold(word) in ALPHABET
    if turn.private and board is None:
        await _without_a_game(turn, word)
    elif is_letter and not (replied or turn.private):
        turn.tell(note("board.replaced") if board else boards.NO_GAME)
    elif board and isinstance(board.game, Match):
        if is_letter:
            await moves.guess(turn, board, board.game, word)
        else:
            _offer(turn, board, board.game, word)
    elif board and isinstance(board.game, Mental) and board.game.starter == turn.player.id:
        await mind_reading.confess(turn, board, board.game, word)


async def tap_all_in(turn: Turn, press: Press) -> None:
    board = turn.chat.boards.get(press.argument(0))
    if board is None or not isinstance(board.game, Match):
        turn.tell(note("refused.over"))
    elif (offer := board.offers.get(press.argument(1))) is None:
        turn.tell(note("offer.expired"))
    elif offer[0] != turn.player.id:
        turn.tell(note("offer.not_yours"))
    else:
        await moves.guess(turn, board, board.game, offer[1])


def _offer(turn: Turn, board: Board, match: Match, word: str) -> None:
    problem, letters = forms.unplayable(word), letters_of(word)
    refusal = None if problem else match.refusal_of(turn.player.id, letters, turn.now)
    if not turn.private and (problem or refusal in (Refusal.MISFIT, Refusal.OUT, Refusal.OWN_WORD)):
        return
    if problem:
        turn.tell(problem)
    elif refusal:
        moves.refuse(turn, match, refusal, letters)
    else:
        offer = turn.tx.new_id(4)
        offers = [*board.offers.items(), (offer, (turn.player.id, letters))]
        board.offers = dict(offers[-MAX_OFFERS:])
        yes = Choice("button.all_in", button(Verb.ALL_IN, board.id, offer))
        question = "offer.solo" if match.round.solo else "offer.group"
        turn.tell(note(question, yes, name=turn.player.name, word=word.upper()))


async def _all_in(turn: Turn, board: Board, typed: str) -> None:
    word = _bare(typed)
    if isinstance(board.game, Mental):
        await mind_reading.confess(turn, board, board.game, word)
    elif problem := forms.unplayable(word):
        turn.tell(problem)
    elif isinstance(board.game, Match):
        await moves.guess(turn, board, board.game, word)


async def _without_a_game(turn: Turn, word: str) -> None:
    """It may answer what the bot last asked: how many letters, or which category."""
    topics = drawing.topics(turn.world.bank, await turn.config())
    if MIN_LENGTH <= number(word) <= MAX_LETTERS:
        await mind_reading.start(turn, word)
    elif drawing.named(topics, word):
        await starting.forca(turn, word)
    else:
        _no_game(turn)


def _no_game(turn: Turn) -> None:
    own = [board for board in turn.chat.live() if board.game.starter == turn.player.id]
    if any(isinstance(board.game, Mental) for board in own):
        turn.tell(note("mental.use_buttons"))
    else:
        turn.tell(note("daily.waiting") if any(map(boards.is_daily, own)) else boards.NO_GAME)


def _current(turn: Turn) -> Board | None:
    """The board that typing is meant for. A stray letter must not reach a daily word set aside."""
    focus = turn.chat.boards.get(turn.chat.focus)
    if focus and not focus.game.ending and _takes_words(turn, focus):
        return focus
    here = [
        b for b in turn.chat.live(turn.room) if _takes_words(turn, b) and not boards.is_daily(b)
    ]
    return max(here, key=lambda board: board.game.active_at, default=None)


def _takes_words(turn: Turn, board: Board) -> bool:
    game = board.game
    if isinstance(game, Mental):
        return game.awaits_word and game.starter == turn.player.id
    return isinstance(game, Match)


async def _daily_shown_here(turn: Turn) -> Board | None:
    """With dialogs, a player's daily board can sit in a group's room, though it lives at home."""
    if turn.private or not turn.has_dialogs:
        return None
    home = await turn.tx.peek(turn.player.id, records.STATE)
    return next(filter(boards.is_daily, home.live(turn.room)), None) if home else None


def _bare(typed: str) -> str:
    return tidy(typed).rstrip("?!. ")
