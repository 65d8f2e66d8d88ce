"""The day's word: a result to share, and a group's table. Neither gives away a letter."""

from datetime import date

from forca.bots.view.card import Card, Rich
from forca.bots.view.notes import choice_button
from forca.bots.view.standings import place_of, table_lines
from forca.bots.view.texts import BLANK, lines, literal, name_of, plain, text
from forca.core.game.round import DEFAULT_LIVES
from forca.core.service.screens import DailyShare, DailyTable, Row


def date_of(day: int) -> str:
    return f"{date.fromordinal(day):%d/%m}"


def _result(lives_left: int) -> str:
    if lives_left == 0:
        return plain("daily.result_lost")
    misses = DEFAULT_LIVES - lives_left
    return plain("daily.result_won" if misses else "daily.result_flawless", misses=misses)


def par(lives_left: int) -> Rich:
    return text("daily.par", result=_result(lives_left).lower())


def render_share(share: DailyShare) -> Card:
    record = share.record
    return Card(
        lines(
            text("daily.share", date=date_of(record.day), name=name_of(share.name)),
            literal("".join("🟩" if hit else "🟥" for hit in record.hits)),
            literal(_result(record.lives_left)),
            par(record.par),
            text("daily.streak", count=record.streak) if record.streak > 1 else None,
            text("daily.next"),
        )
    )


def render_table(table: DailyTable) -> Card:
    def line(row: Row) -> Rich:
        place = place_of(row) if row.score else "😿"
        return text(
            "daily.row", place=place, name=name_of(row.name), result=_result(row.score).lower()
        )

    body = lines(
        text("daily.table", date=date_of(table.day)),
        table_lines(table.rows, table.own, line) or text("daily.table_empty"),
        lines(BLANK, text("daily.players", count=table.players)) if table.players else None,
    )
    return Card(body, rows=((choice_button(table.play),),))
