from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from forca.core.game.mental import Mental
from forca.core.game.round import Ending
from forca.core.game.run import Thought
from forca.core.letters import ALPHABET


def new_game(*lengths, lives=2):
    return Mental(starter="ana", active_at=0, lengths=lengths, lives=lives)


def answer(game, letter, *positions):
    game = replace(game, asking=Thought(letter, 0.5, 1))
    for position in positions:
        game = game.pick(position)
    return game.answer(hit=bool(positions))


def test_positions_count_letters_across_the_words_of_a_phrase():
    assert answer(new_game(2, 3), "a", 2, 3).pattern == "_a a__"


def test_a_filled_position_cannot_be_picked_again():
    game = answer(new_game(3), "a", 1)
    assert game.pick(1) == game.pick(4) == game.pick(2).pick(2) == game


def test_undo_takes_back_even_the_answer_that_hanged_sigma():
    before = answer(new_game(3), "a")
    hanged = answer(before, "e")
    assert hanged.awaits_word
    assert hanged.undo() == before


def test_sigma_gives_up_when_the_answers_leave_it_no_letter():
    game = new_game(24, lives=10)
    for number, letter in enumerate(ALPHABET, -8):
        game = answer(game, letter, *[number] * (number > 0))
    assert (game.lives_left, game.awaits_sigma, game.awaits_word) == (1, False, True)


def test_denying_an_all_in_hangs_sigma_and_the_confession_shows_it():
    game = replace(new_game(3), asking=Thought("sol", 1, 1, "sol")).answer(hit=False)
    assert game.awaits_word
    assert game.confess("casa") is None
    assert [slip.reply.text for slip in game.confess("sol").contradictions] == ["sol"]


@given(st.text("abc", min_size=2, max_size=6), st.sets(st.sampled_from("abcd")))
def test_exactly_the_false_denials_are_contradictions(word, denied):
    game = new_game(len(word), lives=9)
    for letter in "abcd":
        true = [n for n, char in enumerate(word, 1) if char == letter]
        game = answer(game, letter, *([] if letter in denied else true))
        if game.ending:
            assert (game.ending, game.word) == (Ending.WON, word)
            return
    assert {slip.reply.text for slip in game.confess(word).contradictions} == denied & set(word)
