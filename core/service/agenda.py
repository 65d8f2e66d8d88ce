"""When a chat next needs a worker. Both alarms follow from its state, so none can be forgotten."""

from collections.abc import Iterator

from msgspec.structs import replace

from forca.core.game.challenge import Challenge
from forca.core.service import outbox
from forca.core.service.events import platform_of
from forca.core.service.state import Chat, Game

# Workers' clocks may differ by this much before a time counts as being in the future.
CLOCK_SKEW_SECONDS = 5


def jobs_queue(platform: str) -> str:
    return f"{platform}:jobs"


def sends_queue(platform: str) -> str:
    return f"{platform}:sends"


def alarms(chat_id: str, chat: Chat, tempo: float) -> dict[str, float | None]:
    platform = platform_of(chat_id)
    return {
        jobs_queue(platform): min(_job_times(chat, tempo), default=None),
        sends_queue(platform): None if chat.moved_to else outbox.next_due(chat),
    }


def next_step_at(game: Game, tempo: float) -> float:
    """When a live game changes by itself: Sigma thinks, Sigma moves, or it expires."""
    if game.awaits_sigma:
        return game.active_at
    if isinstance(game, Challenge):
        return game.active_at + game.pause * tempo
    return game.expires_at


def _job_times(chat: Chat, tempo: float) -> Iterator[float]:
    yield from (task.since for task in chat.tasks)
    yield from (next_step_at(board.game, tempo) for board in chat.live())
    if chat.visit and chat.visit.form:
        yield chat.visit.until
    if chat.erase_at is not None:
        yield chat.erase_at


def rewind(chat: Chat, now: float) -> None:
    """Bring back whatever a clock that was set back has left in the future."""
    limit = now + CLOCK_SKEW_SECONDS
    for item in (*chat.outbox, *chat.boards.values()):
        if item.since > limit:
            item.since, item.retry_at = now, 0
    for board in chat.boards.values():
        if board.game.active_at > limit:
            board.game = replace(board.game, active_at=now)
    chat.tasks = [replace(task, since=now) if task.since > limit else task for task in chat.tasks]
    chat.budgets = {room: b for room, b in chat.budgets.items() if b.stamped <= limit}
