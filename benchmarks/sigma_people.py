"""Sigma against the words that people choose, cross-validated, and whether its confidence is true.

    python benchmarks/sigma_people.py --people FILE --phrases FILE --dictionary FILE

Each list is cut into five folds. Every entry is played by a Sigma whose weights were fitted on the
other four, once with the everyday vocabulary and once without.
"""

import argparse
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from forca.bots.analysis.options import read_entries
from forca.bots.analysis.scores import Tally
from forca.core.letters import fold
from forca.core.sigma import Game, Sigma, Turn, play
from forca.core.sigma.fitting import Fitter
from forca.core.sigma.portuguese import portuguese_prior
from forca.core.words.lexicon import Lexicon

LISTS = ("people", "phrases", "dictionary")
FOLDS = 5
DICTIONARY_GAMES = 2000


def cross_validate(lexicon: Lexicon, lists: dict[str, list[str]]) -> dict[str, dict[str, Game]]:
    fitter = Fitter(lexicon)
    games: dict[str, dict[str, Game]] = {name: {} for name in lists}
    for held_out in range(FOLDS):
        rest = ([w for i, w in enumerate(lists[name]) if i % FOLDS != held_out] for name in LISTS)
        sigma = Sigma(portuguese_prior(lexicon, fitter.fit(*rest)))
        for name, words in lists.items():
            played = words[:DICTIONARY_GAMES] if name == "dictionary" else words
            games[name] |= {word: play(sigma, word) for word in played[held_out::FOLDS]}
    return games


def show_rate(label: str, games: Iterable[Game]) -> None:
    if won := [game.won for game in games]:
        tally = Tally(len(won), sum(won))
        low, high = tally.interval
        print(f"  {label:<42}{tally.rate:7.1%}  ({low:.1%} to {high:.1%}) of {tally.games:,}")


def show_calibration(turns: Sequence[Turn]) -> None:
    stated = np.array([turn.move.confidence for turn in turns])
    hit = np.array([turn.hit for turn in turns])
    bands, gap = (stated * 10).round().astype(int), 0.0
    print("Confidence on people's words and phrases:\n  stated    hit   moves")
    for band in np.unique(bands):
        among = bands == band
        print(f"  {stated[among].mean():6.1%} {hit[among].mean():6.1%} {among.sum():7,}")
        gap += abs(stated[among].mean() - hit[among].mean()) * among.mean()
    all_ins = [turn.hit for turn in turns if turn.move.is_all_in]
    print(f"  mean gap {gap:.1%}; {len(all_ins):,} all-ins, {all_ins.count(False)} wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description="Cross-validate Sigma as shipped.")
    lists = {}
    for name in LISTS:
        parser.add_argument(f"--{name}", type=Path, required=True, metavar="FILE")
    for name, path in vars(parser.parse_args()).items():
        lists[name] = [fold(entry) for entry in read_entries(path)[0]]
        random.Random(0).shuffle(lists[name])
    shipped = Lexicon.load()
    for label, lexicon in {"With": shipped, "Without": replace(shipped, vocabulary={})}.items():
        print(f"{label} the vocabulary of {len(shipped.vocabulary):,} entries:", flush=True)
        games = cross_validate(lexicon, lists)
        for name, played in games.items():
            show_rate(name, played.values())
            if name != "dictionary":
                lacked = (game for word, game in played.items() if word not in shipped.vocabulary)
                show_rate(f"{name}, entries the vocabulary lacks", lacked)
        if lexicon is shipped:
            chosen = [*games["people"].values(), *games["phrases"].values()]
            show_calibration([turn for game in chosen for turn in game])


if __name__ == "__main__":
    main()
