import pytest
from hypothesis import given
from hypothesis import strategies as st

from forca.core.game.round import Ending, Refusal, Round
from forca.core.letters import ALPHABET, fold


def play(round, *moves):
    """Each move is "player:text", or just the text for a new player each time."""
    for number, move in enumerate(moves):
        player, _, text = move.rpartition(":")
        round = round.guess(player or f"player{number}", text, now=0)
    return round


def test_the_board_shows_the_true_spelling():
    round = play(Round("coração"), "a", "c", "x")
    assert (round.pattern, round.misses, round.lives_left) == ("c__açã_", "x", 4)


def test_the_last_letter_wins_and_the_fifth_miss_loses():
    assert play(Round("casa"), *"cas").ending is Ending.WON
    assert play(Round("casa"), *"bdef").ending is None
    assert play(Round("casa"), *"bdefg").ending is Ending.LOST


def test_an_all_in_ignores_accents_case_and_separators():
    round = play(Round("pé-de-meia"), "e", "PE DE MEIA")
    assert round.ending is Ending.WON
    assert round.moves[-1].revealed == 5


def test_a_wrong_all_in_ends_a_solo_game():
    assert play(Round("casa", solo=True), "cama").ending is Ending.LOST


def test_a_wrong_all_in_in_a_group_costs_one_life_and_one_player():
    round = play(Round("casa"), "ana:cama")
    assert (round.ending, round.lives_left) == (None, 4)
    assert play(round, "ana:c") is Refusal.OUT
    assert play(round, "beto:cama") is Refusal.REPEATED
    assert play(round, "beto:casa").ending is Ending.WON


@pytest.mark.parametrize("guess", ["cas", "casas", "cota", "aaaa", "mama"])
def test_a_word_that_the_board_rules_out_is_refused(guess):
    assert play(Round("casa"), "a", "m", guess) is Refusal.MISFIT


def test_two_misses_in_a_row_wait_for_someone_else_or_fifteen_seconds():
    round = play(Round("casa"), "ana:x", "ana:y")
    assert round.guess("ana", "c", now=14) is Refusal.COOLING
    assert round.guess("ana", "c", now=15).pattern == "c___"
    assert play(round, "beto:z", "ana:c").pattern == "c___"
    assert play(Round("casa", solo=True), "ana:x", "ana:y", "ana:z").lives_left == 2


@given(st.text("abcçãé-", min_size=2, max_size=9), st.permutations(ALPHABET), st.integers(1, 10))
def test_a_round_ends_as_counting_by_hand_says(word, letters, lives):
    word = f"a{word}b"
    round, needed, misses = Round(word, lives, solo=True), set(fold(word)) - {"-"}, 0
    for letter in letters:
        if not needed or misses == lives:
            assert round.guess("ana", letter, 0) is Refusal.OVER
            continue
        misses += letter not in needed
        needed.discard(letter)
        round = round.guess("ana", letter, 0)
        assert round.lives_left == lives - misses
        assert round.guess("ana", letter, 0) in (Refusal.REPEATED, Refusal.OVER)
    assert round.ending is (Ending.LOST if needed else Ending.WON)
