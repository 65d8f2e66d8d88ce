"""The boards on which Sigma guesses: a challenge, and a word kept in the player's head."""

from forca.bots.pictures import Mood, face_key
from forca.bots.view import parts
from forca.bots.view.card import Button, Card, Picture, Rich, Tone
from forca.bots.view.texts import BLANK, button, lines, literal, name_of, percent, plain, text
from forca.core.game.challenge import Challenge
from forca.core.game.mental import Contradiction, Mental
from forca.core.game.round import Ending
from forca.core.game.run import Thought
from forca.core.letters import HIDDEN
from forca.core.service import buttons, mind_reading
from forca.core.service.buttons import Verb, command
from forca.core.service.state import Board

MAX_CONTRADICTIONS_SHOWN = 4


def render_challenge(board: Board, game: Challenge) -> Card:
    progress, name = game.progress, name_of(game.names.get(game.starter, ""))
    left, ending = progress.lives_left, game.ending
    trail = parts.trail((thought.text, hit) for thought, hit in progress.moves)
    upcoming = game.run.thoughts[game.shown] if game.run and not ending else None
    body = lines(
        text("challenge.title", name=name, size=parts.size(game.word)),
        parts.word_block(game.word if ending else progress.pattern),
        parts.lives_line(left, game.lives, ""),
        text("challenge.trail", moves=trail) if trail else None,
        BLANK,
        _verdict(game, ending, name)
        if ending
        else _thinking(upcoming, "thought.letter", "thought.all_in"),
    )
    again = button("challenge", command("desafio"), Tone.PRIMARY)
    return Card(
        body,
        picture=parts.picture(left, game.lives, ending, sigma=True) if board.pictures else None,
        art=parts.art(left, game.lives),
        rows=((again, button("ranking", command("ranking"))),) if ending else (),
    )


def _verdict(game: Challenge, ending: Ending, name: str) -> Rich:
    if not ending.played_out:
        return text(f"board.{ending}")
    if ending is Ending.WON:
        misses = len(game.progress.misses)
        key = "challenge.won" if misses else "challenge.won_flawless"
        return text(key, moves=game.shown, misses=misses)
    return lines(
        text("challenge.lost"),
        text("board.earned", name=name, points=game.earned) if game.earned else None,
        text(f"challenge.unpaid.{game.unpaid}") if game.unpaid else None,
    )


def _thinking(thought: Thought | None, letter_key: str, all_in_key: str) -> Rich:
    """What Sigma believes about the board as it stands, and the move that it is about to make."""
    if thought is None:
        return text("thought.thinking")
    known = ("none", "one", "many")[min(thought.candidates, 2)]
    belief = text(f"thought.{known}", count=thought.candidates)
    confidence, bet = percent(thought.confidence), thought.bet.upper()
    if thought.all_in:
        return lines(belief, text(all_in_key, word=bet, confidence=confidence))
    if bet:
        belief += literal(" ") + text("thought.bet", word=bet)
    return lines(belief, text(letter_key, letter=thought.text.upper(), confidence=confidence))


def render_mental(board: Board, game: Mental) -> Card:
    beaten = game.awaits_word or game.ending is Ending.LOST
    mood: Mood = "happy" if game.ending is Ending.WON else "sad" if beaten else "thinking"
    body = lines(
        text(
            "mental.title",
            name=name_of(game.names.get(game.starter, "")),
            size=parts.size(game.pattern),
        ),
        parts.word_block(game.word or game.pattern),
        parts.lives_line(game.lives_left, game.lives, game.misses),
        BLANK,
        _mental_status(game),
    )
    asks_letter = game.asking and not game.asking.all_in
    return Card(
        body,
        picture=Picture(face_key(mood), plain("board.picture_face")) if board.pictures else None,
        art=parts.art(game.lives_left, game.lives),
        keys=_positions(board, game, game.asking) if game.asking and asks_letter else (),
        rows=(_mental_actions(board, game),),
    )


def _mental_status(game: Mental) -> Rich:
    if game.awaits_word:
        return text("mental.gave_up")
    if game.ending is None:
        return _thinking(game.asking, "mental.ask_letter", "mental.ask_word")
    if not game.ending.played_out:
        return text(f"board.{game.ending}")
    if game.ending is Ending.WON:
        return text("mental.won")
    slips = game.contradictions[:MAX_CONTRADICTIONS_SHOWN]
    verdict = lines(text("mental.caught"), *map(_slip, slips)) if slips else text("mental.honest")
    return lines(verdict, text("mental.no_points"))


def _slip(slip: Contradiction) -> Rich:
    said, true = (", ".join(map(str, p)) for p in (slip.reply.positions, slip.true_positions))
    if len(slip.reply.text) > 1:
        return text("mental.denied_word")
    kind = "misplaced" if said and true else "denied" if true else "invented"
    return text(f"mental.{kind}_letter", letter=slip.reply.text.upper(), said=said, true=true)


def _data(board: Board, game: Mental, choice: str | int) -> str:
    return buttons.button(Verb.MENTAL, board.tag, len(game.replies), choice)


def _positions(board: Board, game: Mental, asking: Thought) -> tuple[Button, ...]:
    keys = []
    for position, char in enumerate(game.slots, 1):
        data = _data(board, game, position)
        if char != HIDDEN:
            filled = f"·{char.upper()}·"
            keys.append(Button(filled, data, spent_label=filled))
        elif position in game.picked:
            keys.append(Button(f"{position} {asking.text.upper()}", data, tone=Tone.GOOD))
        else:
            keys.append(Button(str(position), data))
    return tuple(keys)


def _mental_actions(board: Board, game: Mental) -> tuple[Button, ...]:
    if game.ending:
        return (button("think_again", command("pensei"), Tone.PRIMARY),)
    undo = button("undo", _data(board, game, mind_reading.UNDO))
    if game.awaits_word:
        return button("tell_word", _data(board, game, mind_reading.TELL), Tone.PRIMARY), undo
    whole = bool(game.asking and game.asking.all_in)
    yes = button("right" if whole else "confirm", _data(board, game, mind_reading.YES))
    no = button("wrong" if whole else "no_letter", _data(board, game, mind_reading.NO))
    return yes, no, undo
