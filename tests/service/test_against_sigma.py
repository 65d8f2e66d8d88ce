import re

from forca.core.letters import ALPHABET
from forca.core.service.events import Command, Tap


async def test_a_duel_shows_sigma_s_progress_but_not_its_letters(platform, group, ana):
    await ana.send("/duelo difícil")
    assert "Corpo" in group.board.text
    assert "Sigma: ❤️❤️❤️❤️❤️ · achou 0 de 7" in group.board.text
    assert not group.board.button("Dica")
    await ana.tap("X")
    assert group.word_line == "_ _ _ _ _ _ _"
    assert "Sigma: ❤️❤️❤️❤️❤️ · achou 0 de 7" not in group.board.text
    assert "✅" not in group.board.text


async def test_a_slow_chat_loses_the_duel_and_sees_both_games(platform, group, ana, beto):
    await ana.send("/duelo dificil")
    for player, letter in zip([ana, beto] * 4, "xyzwaocr", strict=True):
        if group.board.card.keys:
            await player.tap(letter.upper())
    assert "O Sigma chegou primeiro" in group.board.text
    assert "Humanos: X❌ Y❌" in group.board.text
    assert re.search(r"Sigma: [A-Z][✅❌]", group.board.text)
    assert "Humanos 0 × 1 Sigma" in await ana.send("/ranking")


async def test_a_quick_chat_wins_the_duel(group, ana):
    assert "fácil, médio e difícil" in await ana.send("/duelo impossível")
    await ana.send("/duelo")
    await ana.send("/chutar coração")
    assert "Vitória sobre o Sigma" in group.board.text
    assert await group.points() == {"Ana": 42}
    await ana.tap("Revanche")
    assert "Duelo (médio)" in group.board.text


async def test_only_the_last_move_waits_for_sigma_to_think(platform, group, ana):
    await ana.do(Command("duelo"), settle=False)
    await ana.do(Command("chutar", "coração"), settle=False)
    [board] = (await platform.state(group.chat)).live()
    assert "Tem A" in await ana.do(Tap(f"l:{board.tag}:a"), settle=False)
    await platform.wait(5)
    assert "Vitória sobre o Sigma" in await ana.send("/chutar coração")


def asked(board):
    found = re.search(r"👉 Tem (\w)\?|🎯 É (.+?)\?", board.text)
    return found and (found[1] or found[2]).lower()


async def answer_truthfully(player, word):
    while question := asked(player.where.board):
        if len(question) > 1:
            await player.tap("É essa" if question == word else "Não é")
            continue
        for position in (n for n, letter in enumerate(word, 1) if letter == question):
            await player.tap(str(position))
        await player.tap("Pronto" if question in word else "Não tem")


async def test_sigma_reads_a_word_from_the_player_s_answers(group, ana):
    await ana.send("/pensei")
    await ana.tap("8")
    await answer_truthfully(ana, "cachorro")
    assert group.word_line == "C A C H O R R O"
    assert "Li a sua mente" in group.board.text
    assert await group.points() == {}


async def test_a_slip_is_undone_and_nobody_else_can_answer(group, ana, beto):
    await ana.send("/pensei 5")
    first = group.board.text
    assert "Só quem pensou" in await beto.tap("Não tem")
    assert "Primeiro marque" in await ana.tap("Pronto")
    await ana.tap("Não tem")
    assert group.board.text != first
    await ana.tap("Desfazer")
    assert group.board.text == first


async def test_a_double_tap_answers_one_letter(group, ana):
    await ana.send("/pensei 5")
    no = Tap(group.board.button("Não tem").data)
    await ana.do(no)
    assert "já respondeu" in await ana.do(no)
    assert "❤️❤️❤️❤️🤍" in group.board.text


async def test_a_hanged_sigma_asks_for_the_word_and_points_out_a_lie(group, ana):
    await ana.send("/pensei 4")
    denied = ""
    while question := asked(group.board):
        denied += question
        await ana.tap("Não tem")
    assert "Qual era a palavra?" in group.board.text
    assert "tinha 4 letras" in await ana.send("/chutar sol")
    others = "".join(letter for letter in ALPHABET if letter not in denied)
    await ana.send(f"/chutar {denied[0]}{others[-3:]}")
    assert f"não tinha {denied[0].upper()}, mas tem" in group.board.text
    assert group.board.text.count("•") == 1


async def test_a_length_past_the_limit_is_refused(group, ana):
    for argument in ("1", "25", "cinco", "0 3", "9" * 5000):
        assert "de 2 a 24" in await ana.send(f"/pensei {argument}")
        await ana.where.platform.wait(1)
    assert not group.boards
