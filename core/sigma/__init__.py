"""Sigma, the hangman player. docs/sigma.md explains how it thinks."""

from forca.core.sigma.arena import Game, Turn, play
from forca.core.sigma.board import Board, BoardError
from forca.core.sigma.move import Move, Strategy
from forca.core.sigma.player import Sigma

__all__ = ["Board", "BoardError", "Game", "Move", "Sigma", "Strategy", "Turn", "play"]
