"""Sigma as a duellist. A duel is a race, so its levels differ in focus and in daring.

`benchmarks/duel_levels.py` plays them against a simulated group.
"""

from dataclasses import dataclass
from random import Random

from forca.core.game.match import Level
from forca.core.game.run import Run, Thought
from forca.core.service.thinker import referee, thought_of
from forca.core.sigma import Sigma


@dataclass(frozen=True, slots=True)
class Temper:
    distraction: float  # how often it plays a plausible letter instead of its best move
    goes_all_in: bool


TEMPERS = {
    Level.EASY: Temper(distraction=0.6, goes_all_in=False),
    Level.MEDIUM: Temper(distraction=0.25, goes_all_in=True),
    Level.HARD: Temper(distraction=0, goes_all_in=True),
}
_PLAUSIBLE_LETTERS = 8


def duel(sigma: Sigma, word: str, lives: int, level: Level, random: Random) -> Run:
    temper = TEMPERS[level]

    def player(pattern: str, misses: str, lives_left: int) -> Thought:
        move = sigma.guess(pattern, misses, lives_left)
        thought = thought_of(move)
        likeliest = sorted(move.odds, key=lambda letter: -move.odds[letter])
        if random.random() < temper.distraction:
            letter = random.choice(likeliest[:_PLAUSIBLE_LETTERS])
        elif thought.all_in and not temper.goes_all_in:
            letter = likeliest[0]
        else:
            return thought
        return Thought(letter, round(move.odds[letter], 4), move.candidates)

    return referee(word, lives, player)
