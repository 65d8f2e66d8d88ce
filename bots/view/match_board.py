"""The board of a game that people guess, live or finished."""

from forca.bots.view import daily_cards, parts
from forca.bots.view.card import Button, Card, Rich, Tone
from forca.bots.view.texts import BLANK, button, lines, name_of, plain, text
from forca.core.game import scoring
from forca.core.game.match import Match, Mode
from forca.core.game.round import Ending, Round
from forca.core.letters import ALPHABET, HIDDEN, SEPARATORS
from forca.core.service import buttons
from forca.core.service.buttons import HOME, Verb, command
from forca.core.service.state import Board
from forca.core.words.offensive import is_offensive

MAX_EARNERS_SHOWN = 8


def render_match(board: Board, match: Match) -> Card:
    round = match.round
    left, scope = round.lives_left, HOME if match.mode is Mode.DAILY else ""
    shows_hint = match.hint and (round.hint_shown or match.ending)
    body = lines(
        _title(match),
        parts.word_block(round.word if match.ending else round.pattern),
        parts.lives_line(left, round.lives, round.misses),
        text("board.hint", hint=match.hint) if shows_hint else None,
        _result(match, match.ending) if match.ending else lines(_rival(match), _latest(match)),
    )
    return Card(
        body,
        picture=parts.picture(left, round.lives, match.ending) if board.pictures else None,
        art=parts.art(left, round.lives),
        keys=() if match.ending else _keys(round, board.tag, scope),
        rows=_after(board, match) if match.ending else (_actions(match, board.tag, scope),),
    )


def _title(match: Match) -> Rich:
    return text(
        f"board.{match.mode}",
        category=match.category,
        size=parts.size(match.round.word),
        name=_name(match, match.starter),
        level=plain(f"menu.choice.{match.level}").lower(),
        date=daily_cards.date_of(match.day) if match.day else "",
    )


def _name(match: Match, player: str) -> str:
    return name_of(match.names.get(player, ""))


def _latest(match: Match) -> Rich:
    """Who did what last."""
    moves = match.round.moves
    if match.hinted_by and not (moves and moves[-1].after_hint):
        return text("board.hinted", name=_name(match, match.hinted_by))
    if not moves:
        return text("board.begin")
    move, name = moves[-1], _name(match, moves[-1].player)
    if not move.all_in:
        key = "board.hit" if move.revealed else "board.miss"
        return text(key, name=name, letter=move.text.upper())
    letters = iter(move.text)
    word = "".join(char if char in SEPARATORS else next(letters) for char in match.round.word)
    key = "board.wrong_unsaid" if is_offensive(word) else "board.wrong_word"
    return text(key, name=name, word=word.upper())


def _rival(match: Match) -> Rich | None:
    if match.mode is not Mode.DUEL:
        return None
    rival = match.rival
    if not rival.lives_left:
        return text("duel.rival_hanged")
    total = parts.letter_count(rival.word)
    hearts = parts.hearts(rival.lives_left, rival.lives)
    return text("duel.rival", hearts=hearts, found=total - rival.pattern.count(HIDDEN), total=total)


def _result(match: Match, ending: Ending) -> Rich:
    if not ending.played_out:
        return text(f"board.{ending}")
    last = match.round.moves[-1]
    all_in = "_all_in" if ending is Ending.WON and last.all_in else ""
    headline = lines(
        _latest(match) if ending is Ending.LOST else None,
        text(f"board.{ending}{all_in}", name=_name(match, last.player)),
    )
    if match.mode is Mode.DAILY:
        return lines(BLANK, headline, daily_cards.par(match.sigma.lives_left if match.sigma else 0))
    return lines(BLANK, headline, _both_games(match), _earnings(match))


def _both_games(match: Match) -> Rich | None:
    if match.mode is not Mode.DUEL:
        return None
    verdict = {True: "duel.won", False: "duel.lost", None: f"duel.draw_{match.ending}"}
    sigmas = parts.trail((thought.text, hit) for thought, hit in match.rival.moves)
    return lines(
        None if match.ending is Ending.OUTRUN else text(verdict[match.beat_sigma]),
        text("duel.people", moves=parts.trail((m.text, m.revealed > 0) for m in match.round.moves)),
        text("duel.sigma", moves=sigmas) if sigmas else None,
    )


def _earnings(match: Match) -> Rich:
    if not match.pays:
        return text("board.unpaid_list")
    earners = sorted(filter(match.earned.get, match.earned), key=lambda p: -match.earned[p])
    shown, others = earners[:MAX_EARNERS_SHOWN], earners[MAX_EARNERS_SHOWN:]
    capped = scoring.earnings(match).keys() - match.earned.keys()
    return lines(
        *(text("board.earned", name=_name(match, p), points=match.earned[p]) for p in shown),
        text("board.earned_more", count=len(others)) if others else None,
        text("board.day_limit", limit=scoring.GAMES_A_DAY) if capped else None,
    )


def _keys(round: Round, tag: str, scope: str) -> tuple[Button, ...]:
    marks = dict.fromkeys(round.tried, (Tone.GOOD, parts.HIT))
    marks |= dict.fromkeys(round.misses, (Tone.BAD, parts.MISS))
    keys = []
    for letter in ALPHABET:
        tone, mark = marks.get(letter, (Tone.NEUTRAL, ""))
        data = buttons.button(Verb.LETTER, tag, letter, scope=scope)
        keys.append(Button(letter.upper(), data, tone=tone, spent_label=mark))
    return tuple(keys)


def _actions(match: Match, tag: str, scope: str) -> tuple[Button, ...]:
    guess = button("guess", buttons.button(Verb.GUESS, tag, scope=scope), Tone.PRIMARY)
    if not match.offers_hint or match.round.hint_shown:
        return (guess,)
    return button("hint", buttons.button(Verb.HINT, tag)), guess


def _after(board: Board, match: Match) -> tuple[tuple[Button, ...], ...]:
    ranking = button("ranking", command("ranking"))
    if match.mode is Mode.DAILY:
        share = button("share", buttons.button(Verb.SHARE), Tone.PRIMARY)
        play = button("play", command("forca"))
        return ((play,) if match.ending is Ending.EXPIRED else (share, play),)
    if match.mode is Mode.DUEL:
        return ((button("rematch", command("duelo", match.level), Tone.PRIMARY), ranking),)
    again = button("again", command("forca", match.asked_for), Tone.PRIMARY)
    review = button("review", buttons.button(Verb.REVIEW, board.id))
    return (again, ranking), (review,)
