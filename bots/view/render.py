"""The card for anything that the service has to show."""

from collections.abc import Callable
from typing import Any

from forca.bots.view import config_cards, daily_cards, list_cards, notes, review_card, standings
from forca.bots.view.card import Card
from forca.bots.view.match_board import render_match
from forca.bots.view.sigma_boards import render_challenge, render_mental
from forca.core.game.challenge import Challenge
from forca.core.game.match import Match
from forca.core.game.mental import Mental
from forca.core.service import screens
from forca.core.service.state import Board

_BOARDS: dict[type, Callable[[Board, Any], Card]] = {
    Match: render_match,
    Challenge: render_challenge,
    Mental: render_mental,
}
_SCREENS: dict[type, Callable[[Any], Card]] = {
    screens.Note: notes.render_note,
    screens.Help: notes.render_help,
    screens.Ranking: standings.render_ranking,
    screens.Profile: standings.render_profile,
    screens.DailyTable: daily_cards.render_table,
    screens.DailyShare: daily_cards.render_share,
    screens.Review: review_card.render_review,
    screens.ConfigPanel: config_cards.render_config,
    screens.ListsPanel: list_cards.render_panel,
    screens.ListPage: list_cards.render_page,
    screens.ListReport: list_cards.render_report,
    screens.ListFile: list_cards.render_file,
}


def render(content: screens.Screen | Board) -> Card:
    if isinstance(content, Board):
        return _BOARDS[type(content.game)](content, content.game)
    return _SCREENS[type(content)](content)
