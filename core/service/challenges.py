"""/desafio: a player's word for Sigma to guess. The job in `jobs.py` plays it out."""

from forca.core.game.challenge import Challenge
from forca.core.letters import tidy
from forca.core.service import boards, forms
from forca.core.service.screens import FormKind, Note, note
from forca.core.service.turn import Turn

CHALLENGES_FOR_A_GROUP = 2


async def challenge(turn: Turn, word: str) -> None:
    if word:
        if problem := await take_word(turn, word):
            turn.tell(problem)
    elif _has_space(turn):
        forms.ask(turn, FormKind.CHALLENGE)


async def take_word(turn: Turn, word: str) -> Note | None:
    word = tidy(word)
    if problem := await forms.unwelcome(turn, word):
        return problem
    if _has_space(turn):
        lives = (await turn.config()).lives
        game = Challenge(starter=turn.player.id, active_at=turn.now, word=word, lives=lives)
        # As the command's own answer, the board would show its argument to whoever asked.
        await boards.open_board(turn, game, as_answer=False)
        if turn.event.chat == turn.tx.chat_id:
            turn.toast(note("challenge.taken"))
        else:
            turn.tell(note("challenge.taken_in_group"))
    return None


def _has_space(turn: Turn) -> bool:
    running = [b.game.starter for b in turn.chat.live() if isinstance(b.game, Challenge)]
    if turn.player.id in running:
        turn.tell(note("challenge.one_each"))
    elif len(running) >= CHALLENGES_FOR_A_GROUP:
        turn.tell(note("challenge.group_full"))
    else:
        return boards.has_space(turn)
    return False
