"""What holds for every strategy: legal moves, from the board alone, or else a clear error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forca.core.letters import ALPHABET, mask
from forca.core.sigma import Board, BoardError, Sigma, play
from forca.core.sigma.ancestors import BotSigma, HangedMan
from forca.core.sigma.arena import play_all
from forca.core.sigma.baselines import Entropy, Greedy
from forca.core.sigma.effort import EFFORTS
from forca.core.sigma.prior import list_prior
from forca.core.sigma.strategies import STRATEGIES

WORDS = ["casa", "cama", "capa", "cara", "mala", "sala", "gato", "pato", "rato", "pedro", "pedra"]
WORDS += ["a", "pé de moleque", "pé-de-moleque", "guarda-chuva", "d'água"]
PLAYERS = [*STRATEGIES, "shipped"]

entries = st.text(ALPHABET + "aeo  -'", min_size=1, max_size=60).map(lambda s: " ".join(s.split()))
secrets = st.one_of(entries, st.text("acmpst", min_size=2, max_size=5))


@pytest.fixture(scope="module", params=PLAYERS)
def strategy(request):
    if request.param == "shipped":
        return Sigma.load()
    return STRATEGIES[request.param](list_prior(WORDS), EFFORTS["normal"])


@settings(derandomize=True, deadline=None, max_examples=80)
@given(secret=secrets, tried=st.sets(st.sampled_from(ALPHABET)), lives=st.integers(1, 30))
def test_any_board_gets_a_new_and_legal_move(strategy, secret, tried, lives):
    secret += "a"
    tried.discard("a")
    pattern, misses = mask(secret, "".join(tried)), "".join(tried - set(secret))
    move = strategy.guess(pattern, misses, lives)
    if move.is_all_in:
        assert len(move.text) == len(pattern)
    else:
        assert move.text in set(ALPHABET) - tried
    assert move.text == strategy.choose(Board.parse(pattern, misses, lives))
    assert move.odds.keys() == set(ALPHABET) - tried
    assert all(0 <= chance <= 1 for chance in [move.confidence, *move.odds.values()])
    assert move.bits >= 0
    assert len(move.bets) <= 3


def test_secrets_that_give_the_same_feedback_get_the_same_moves(strategy):
    moves = {}
    for word in [*WORDS, "caja", "cava", "xxxx", "zzzz", "pedre"]:
        for turn in play(strategy, word):
            assert moves.setdefault(turn.board, turn.move.text) == turn.move.text
    assert play(strategy, "xxxx").turns[0].move == play(strategy, "casa").turns[0].move


@pytest.mark.parametrize("lives", [1, 3, 26])
def test_playing_a_list_at_once_equals_playing_each_word(strategy, lives):
    words = ["casa", "cama", "rato", "pedra", "jaca", "guarda-chuva", "xq", "a"]
    games = {word: play(strategy, word, lives) for word in words}
    each = [(word, game.won, sum(not turn.hit for turn in game)) for word, game in games.items()]
    assert sorted(play_all(strategy, words, lives)) == sorted(each)


@pytest.mark.parametrize(
    ("pattern", "misses", "lives", "cause"),
    [
        ("", "", 5, "empty"),
        (" - ", "", 5, "empty"),
        ("_" * 61, "", 5, "the most is 60"),
        ("c4_a", "", 5, "'4'"),
        ("д__", "", 5, "'д'"),
        ("casa", "", 5, "already won"),
        ("ca_a", "e3", 5, "'3'"),
        ("ca_a", "eÇ", 5, "both a miss and shown"),
        ("a_", ALPHABET[1:], 5, "Every letter"),
        ("ca_a", "", 0, "at least 1"),
        ("ca_a", "", 2.5, "whole number"),
        (None, "", 5, "must be text"),
    ],
)
def test_an_impossible_or_malformed_board_names_its_fault(strategy, pattern, misses, lives, cause):
    with pytest.raises(BoardError, match=cause):
        strategy.guess(pattern, misses, lives)


@pytest.mark.parametrize(
    ("word", "cause"), [("r2d2", "digits"), ("", "too few"), ("a" * 61, "60"), ("c_sa", "signs")]
)
def test_an_unplayable_secret_is_refused(strategy, word, cause):
    with pytest.raises(BoardError, match=cause):
        play(strategy, word)


def test_a_strategy_that_repeats_a_letter_is_stopped():
    class Stubborn:
        def choose(self, board):
            return "a"

    with pytest.raises(RuntimeError, match="not an untried letter"):
        list(play_all(Stubborn(), ["casa"], 5))


def test_greedy_plays_the_likeliest_letter_and_entropy_the_most_telling():
    prior = list_prior(["abx", "axc", "xad", "aef"])
    assert Greedy(prior).guess("___").text == "a"
    assert Entropy(prior).guess("___").text == "x"


def test_botsigma_learns_nothing_from_misses_and_stakes_all_on_its_last_word():
    botsigma = BotSigma(list_prior(["casa", "cama", "caca", "gato"]))
    assert botsigma.guess("ca_a", misses="s").candidates == 3
    game = play(botsigma, "galo")
    assert (game.turns[-1].move.text, game.won) == ("gato", False)


def test_the_hanged_man_ignores_places_until_its_last_life():
    hanged_man = HangedMan(list_prior(["amor", "roma", "ramo", "mala", "sala"]))
    assert hanged_man.guess("ro__", lives=2).candidates == 3
    assert not hanged_man.guess("ro__", lives=2).is_all_in
    assert hanged_man.guess("ro__", lives=1).text == "roma"
