"""The button that shows how Sigma would have played a word, and judges the chat's moves."""

from forca.core.game.round import Round
from forca.core.letters import mask
from forca.core.service import records
from forca.core.service.buttons import Press
from forca.core.service.screens import Judged, Review, note
from forca.core.service.state import ReviewTask
from forca.core.service.thinker import play_word
from forca.core.service.turn import Turn
from forca.core.sigma import Sigma


async def tap(turn: Turn, press: Press) -> None:
    key = records.finished(press.argument(0))
    if round := await turn.tx.get(key):
        # Once for each game, or the button would be a way to flood the chat.
        turn.tx.put(key, None)
        turn.chat.tasks.append(ReviewTask(turn.tx.new_id(), turn.now, turn.room, round))
        turn.toast(note("review.coming"))
    else:
        turn.tell(note("review.gone"))


def review(sigma: Sigma, round: Round) -> Review:
    """Odds are Sigma's, from the board alone: it has neither the category nor the hint."""
    judged = []
    for count, move in enumerate(round.moves):
        before = Round(round.word, round.lives, moves=round.moves[:count])
        odds = sigma.guess(mask(round.word, before.tried), before.misses, before.lives_left).odds
        best = max(odds, key=lambda letter: odds[letter])
        judged.append(Judged(move.text, move.revealed > 0, odds.get(move.text), best, odds[best]))
    return Review(play_word(sigma, round.word, round.lives), tuple(judged))
