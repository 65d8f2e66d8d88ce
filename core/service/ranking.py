"""/ranking, /perfil, and the announcement of last week's champion."""

import asyncio
from datetime import timedelta

from msgspec.structs import replace

from forca.core.game.calendar import day_at, week_of
from forca.core.game.career import Career
from forca.core.letters import fold
from forca.core.service import records
from forca.core.service.buttons import Press
from forca.core.service.commands import PERIODS
from forca.core.service.records import Leaderboard
from forca.core.service.screens import Profile, Ranking, Row, note
from forca.core.service.turn import Turn, post

TOP = 10
MAX_CHAMPIONS = 5
_OTHER_NAMES = {"mensal": "mes", "semanal": "semana", "total": "geral"}


async def ranking(turn: Turn, period: str) -> None:
    wanted = _OTHER_NAMES.get(fold(period), fold(period))
    if found := [known for known in PERIODS if known.startswith(wanted)]:
        turn.announce(await _ranking(turn, found[0]))
    else:
        turn.tell(note("ranking.unknown_period"))


async def switch_period(turn: Turn, press: Press) -> None:
    period = press.argument(0)
    turn.toast(note("ranking.switched"))
    turn.replace(await _ranking(turn, period if period in PERIODS else PERIODS[0]))


async def _ranking(turn: Turn, period: str) -> Ranking:
    await turn.tx.fetch(records.CONFIG, records.RIVALRY)
    rows, own, _ = await read_table(turn, records.leaderboards(await turn.today())[period])
    rivalry = await turn.tx.get(records.RIVALRY)
    return Ranking(period, rows, own, rivalry.beat_sigma, rivalry.lost_to_sigma)


async def read_table(turn: Turn, table: Leaderboard) -> tuple[tuple[Row, ...], Row | None, int]:
    """The top rows, the player's own row if it is not among them, and the table's size."""
    standings = await turn.tx.standings(table.name, TOP, turn.player.id)
    players = [player for player, _ in standings.top]
    scores = [score for _, score in standings.top]
    careers = await turn.tx.get_all([records.career(player) for player in players])
    rows = tuple(
        Row(scores.index(score) + 1, career.name if career else "", score)
        for career, score in zip(careers, scores, strict=True)
    )
    if standings.own is None or turn.player.id in players:
        return rows, None, standings.size
    place, score = standings.own
    return rows, Row(place, turn.player.name, score), standings.size


async def profile(turn: Turn, argument: str) -> None:
    """A group shows what the player did there. Only their private chat adds up all chats."""
    tx, player = turn.tx, turn.player
    if player.anonymous:
        turn.tell(note("anonymous"))
        return
    chats = [tx.chat_id, *(await tx.get(records.MEMBERSHIPS) if turn.private else ())]
    careers = await asyncio.gather(*(tx.peek(chat, records.career(player.id)) for chat in chats))
    career = replace(sum(filter(None, careers), Career()), name=player.name)
    daily = await tx.peek(player.id, records.DAILY_RECORD)
    today = day_at(turn.now)
    own = (await tx.standings(records.leaderboards(today)["geral"].name, 1, player.id)).own
    place = own[0] if own and not turn.private else None
    turn.announce(Profile(career, daily, daily.streak_on(today.toordinal()), place, turn.private))


async def crown_champion(turn: Turn) -> None:
    """Called as a game starts. The first of a week names whoever led the week before."""
    tx, today = turn.tx, await turn.today()
    if turn.private or week_of(today) <= turn.chat.week:
        return
    turn.chat.week = week_of(today)
    last_week = records.leaderboards(today - timedelta(weeks=1))["semana"]
    top = (await tx.standings(last_week.name, MAX_CHAMPIONS)).top
    keys = [records.career(player) for player, score in top if score == top[0][1]]
    names = []
    for key, career in zip(keys, await tx.get_all(keys), strict=True):
        if career:
            tx.put(key, replace(career, weeks_won=career.weeks_won + 1))
            names.append(career.name)
    if names:
        text = "champion.one" if len(names) == 1 else "champion.tied"
        post(tx, turn.room, note(text, name=", ".join(names), points=top[0][1]))
