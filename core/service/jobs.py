"""What a chat does by itself: Sigma thinks and moves, games expire, parcels go out.

Each step is a function of the stored state, so a job that is run twice, or taken over from a dead
worker, has its effect once. Slow work happens between two commits, never inside one.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from forca.core.game.challenge import Challenge
from forca.core.game.match import Match, Mode
from forca.core.game.mental import Mental
from forca.core.game.round import Ending
from forca.core.service import boards, erasure, migration, parcels, review, rival
from forca.core.service.agenda import next_step_at
from forca.core.service.state import Board, Chat, Game, Relay, ReviewTask, Task
from forca.core.service.thinker import play_word, think
from forca.core.service.transaction import Transaction
from forca.core.service.turn import post
from forca.core.service.world import World
from forca.core.sigma import Sigma
from forca.core.store.base import StoreError
from forca.core.words.lexicon import Lexicon

log = logging.getLogger(__name__)

Step = Callable[[Transaction], Awaitable[None]]


async def attend(world: World, chat_id: str) -> None:
    """Do all that is due in one chat."""
    chat = await world.transact(chat_id, lambda tx: _pass_time(tx, world.tempo))
    if chat.moved_to:
        await migration.resume(world, chat_id)
        return
    steps = [await _run_task(world, task) for task in chat.tasks]
    steps += [await _consult(world, board) for board in chat.live() if board.game.awaits_sigma]

    async def apply(tx: Transaction) -> None:
        if not tx.chat.moved_to:
            for step in steps:
                await step(tx)

    if steps:
        await world.transact(chat_id, apply)


async def _pass_time(tx: Transaction, tempo: float) -> Chat:
    if tx.chat.moved_to:
        return tx.chat
    if tx.chat.erase_at is not None and tx.chat.erase_at <= tx.now:
        await erasure.expire_chat(tx)
    if tx.chat.visit and tx.chat.visit.until <= tx.now:
        tx.chat.leave_form()
    for board in tx.chat.live():
        game = board.game
        if game.expires_at <= tx.now:
            await boards.update(tx, board, game.halt(Ending.EXPIRED))
        elif isinstance(game, Challenge) and game.run and next_step_at(game, tempo) <= tx.now:
            await boards.update(tx, board, game.advance(tx.now))
    return tx.chat


async def _run_task(world: World, task: Task) -> Step:
    screen = None
    with _contained("A task"):
        if isinstance(task, Relay):
            await parcels.deliver(world, task)
        elif isinstance(task, ReviewTask):
            screen = await world.thinker.run(lambda sigma: review.review(sigma, task.round))

    async def cross_off(tx: Transaction) -> None:
        others = [other for other in tx.chat.tasks if other.id != task.id]
        if screen and isinstance(task, ReviewTask) and others != tx.chat.tasks:
            post(tx, task.room, screen)
        tx.chat.tasks = others

    return cross_off


async def _consult(world: World, asked: Board) -> Step:
    findings = {}
    with _contained("Sigma's thinking"):
        findings = await world.thinker.run(lambda sigma: _work_out(sigma, asked))

    async def note_down(tx: Transaction) -> None:
        board = tx.chat.boards.get(asked.id)
        if board and board.game.awaits_sigma and _question(board.game) == _question(asked.game):
            game = replace(board.game, active_at=tx.now, **findings)
            if not findings:
                await boards.update(tx, board, game.halt(Ending.STOPPED))
            elif isinstance(game, Match) and not game.round.moves:
                board.game = game  # nothing that the board shows has changed
            else:
                await boards.update(tx, board, game)

    return note_down


@contextmanager
def _contained(work: str) -> Iterator[None]:
    """A fault of the bot's own would recur at each retry, and hold up all else in the chat."""
    try:
        yield
    except StoreError:
        raise
    except Exception:
        log.exception("%s failed, and is given up.", work)


def _question(game: Game) -> object:
    """What Sigma's answer depends on, among the things that can change while it thinks."""
    return game.replies if isinstance(game, Mental) else None


def _work_out(sigma: Sigma, board: Board) -> dict[str, object]:
    """The fields that a game was waiting for."""
    match board.game:
        case Mental() as game:
            return {"asking": think(sigma, game.pattern, game.misses, game.lives_left)}
        case Challenge(word=word, lives=lives):
            return {"run": play_word(sigma, word, lives), "common": Lexicon.load().is_common(word)}
        case Match(mode=Mode.DUEL, round=round, level=level):
            return {"sigma": rival.duel(round.word, round.lives, level, Random(board.id))}
        case Match(round=round):
            return {"sigma": play_word(sigma, round.word, round.lives)}
