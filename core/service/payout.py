"""Who is on a chat's books, and what a finished game adds to them, in the commit that ends it."""

from datetime import date

from msgspec.structs import replace

from forca.core.game import scoring
from forca.core.game.calendar import day_at
from forca.core.game.career import Career
from forca.core.game.challenge import Challenge
from forca.core.game.match import Match, Mode
from forca.core.game.round import DEFAULT_LIVES, Ending
from forca.core.letters import letters_of
from forca.core.service import records
from forca.core.service.state import Board, DailyScore, Enlist, Game
from forca.core.service.transaction import Transaction
from forca.core.service.turn import Turn


async def enlist(turn: Turn) -> None:
    """Keep the player's name here, and this chat in the index at their home."""
    tx, player = turn.tx, turn.player
    if player.anonymous:
        return
    key = records.career(player.id)
    career = await tx.get(key)
    if career is None and not turn.private:
        tx.relay(player.id, Enlist(tx.chat_id))
    if career is None or career.name != player.name:
        tx.put(key, replace(career or Career(), name=player.name))


async def pay(tx: Transaction, board: Board, game: Game) -> Game:
    """Book a game that has just ended, and return it with what each player earned."""
    if isinstance(game, Match) and game.mode in (Mode.CLASSIC, Mode.PROPOSED):
        moves = tuple(replace(move, player="") for move in game.round.moves)
        tx.put(records.finished(board.id), replace(game.round, moves=moves))
    if not (game.ending and game.ending.played_out):
        return game
    if isinstance(game, Challenge):
        return await _pay_challenge(tx, game)
    if not isinstance(game, Match):
        return game
    if game.mode is Mode.DAILY:
        await _record_daily(tx, game)
        return game
    return await _pay_match(tx, game)


async def _pay_match(tx: Transaction, match: Match) -> Match:
    today = await _today(tx)
    due = scoring.earnings(match)
    await tx.fetch(*map(records.career, due), *(records.quota(player, today) for player in due))
    earned = {}
    for player, points in due.items():
        quota = await tx.get(records.quota(player, today))
        if quota.games < scoring.GAMES_A_DAY:
            if match.mode is Mode.PROPOSED:
                points = min(points, scoring.PROPOSAL_POINTS_A_DAY - quota.proposal_points)
                quota = replace(quota, proposal_points=quota.proposal_points + points)
            earned[player] = points
            tx.put(records.quota(player, today), replace(quota, games=quota.games + 1))
            career = await tx.get(records.career(player)) or Career(match.names[player])
            _credit(tx, player, career.after_match(match, player), points, today)
    if match.pays and (verdict := match.beat_sigma) is not None:
        await _tally(tx, won=verdict)
    return replace(match, earned=earned)


async def _pay_challenge(tx: Transaction, game: Challenge) -> Challenge:
    won = game.ending is Ending.LOST
    await _tally(tx, won=won)
    player, today = game.starter, await _today(tx)
    if player in game.unranked:
        return game
    quota_key = records.quota(player, today)
    word_key = records.beat_sigma_with(letters_of(game.word))
    await tx.fetch(quota_key, word_key, records.career(player))
    quota = await tx.get(quota_key)
    allowance = scoring.CHALLENGE_POINTS_A_DAY - quota.challenge_points
    obstacles = {
        "uncommon": not game.common,
        "few_lives": game.lives < DEFAULT_LIVES,
        "repeated": await tx.get(word_key),
        "day_limit": allowance <= 0,
    }
    if won and (unpaid := next((name for name, holds in obstacles.items() if holds), "")):
        return replace(game, unpaid=unpaid)
    points = min(scoring.challenge_points(game.word), allowance) if won else 0
    if won:
        tx.put(word_key, True)
        tx.put(quota_key, replace(quota, challenge_points=quota.challenge_points + points))
    career = await tx.get(records.career(player)) or Career(game.names[player])
    _credit(tx, player, career.against_sigma(won=won), points, today)
    return replace(game, earned=points)


async def _record_daily(tx: Transaction, match: Match) -> None:
    record = (await tx.get(records.DAILY_RECORD)).after(match)
    tx.put(records.DAILY_RECORD, record)
    for chat in await tx.get(records.MEMBERSHIPS):
        tx.relay(chat, DailyScore(match.starter, match.day, record.lives_left))


def _credit(tx: Transaction, player: str, career: Career, points: int, today: date) -> None:
    tx.put(records.career(player), replace(career, points=career.points + points))
    if points:
        for table in records.leaderboards(today).values():
            tx.score(table, player, points)


async def _tally(tx: Transaction, *, won: bool) -> None:
    tx.put(records.RIVALRY, (await tx.get(records.RIVALRY)).against_sigma(won=won))


async def _today(tx: Transaction) -> date:
    return day_at(tx.now, (await tx.get(records.CONFIG)).zone)
