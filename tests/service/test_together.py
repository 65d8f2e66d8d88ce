"""The daily word, members' words, rankings and profiles."""

from forca.core.game.scoring import GAMES_A_DAY
from forca.core.words.bank import Bank
from tests.support.chat import DAY, HOUR, Platform, bank_of


async def open_daily(member):
    """The player, wherever this platform shows them their daily board."""
    await member.send("/diaria")
    if member.where.platform.dialogs:
        return member
    await member.tap("Jogar a de hoje")
    return member.in_private


async def win(player):
    await player.send("/forca")
    await player.send("/chutar coração")


async def test_the_daily_word_is_played_in_private_and_shared_without_spoilers(group, ana, beto):
    alone = await open_daily(ana)
    await alone.play("xcora")
    assert "Sigma: acertou" in alone.where.board.text
    shared = await alone.tap("Compartilhar")
    assert "🟥🟩🟩🟩🟩\nAcertou com 1 erro" in shared
    await (await open_daily(beto)).play("xyzwk")
    table = await ana.send("/diaria")
    assert "🥇 Ana – acertou com 1 erro\n😿 Beto – não acertou" in table
    assert not any(message.word_line or "CORA" in message.text for message in group.public)
    assert await group.points() == {}


async def test_the_daily_word_is_played_once_and_turns_at_midnight(platform, ana):
    alone = ana.in_private
    await alone.send("/diaria")
    assert "Não dá para parar" in await alone.send("/parar")
    await alone.play("cora")
    await platform.wait(12 * HOUR - 1)
    assert "Acertou sem errar" in await alone.send("/diaria")
    await platform.wait(1)
    await alone.send("/diaria")
    await alone.play("cora")
    assert "2 dias seguidos" in await alone.tap("Compartilhar")
    await platform.wait(2 * DAY)
    assert "Dias seguidos na diária: 0 (recorde: 2)" in await alone.send("/perfil")


async def test_typed_letters_go_to_the_board_last_asked_for(platform, ana):
    alone = ana.in_private
    for command in ("/diaria", "/forca", "/diaria"):
        await platform.wait(1)
        await alone.send(command)
    assert "Palavra do dia" in await alone.send("a")
    await alone.send("/forca")
    await alone.send("/chutar coração")
    assert "está esperando você" in await alone.send("x")


async def test_an_all_in_under_a_daily_board_never_reaches_the_group_s_game(store):
    group = Platform(store, bank_of(corpo="coração"), dialogs=True).group()
    ana, beto = group.member("Ana"), group.member("Beto")
    await ana.send("/diaria")
    await beto.send("/forca")
    assert "dois jogos" in await ana.send("/chutar coração")
    await beto.send("/parar")
    assert "Ana chutou e acertou" in await ana.send("/chutar coração")
    assert group.board.only_for == ana.player.id


async def test_a_result_from_before_joining_a_group_enters_its_table(group, ana):
    await ana.in_private.send("/diaria")
    await ana.in_private.play("cora")
    assert "🥇 Ana" in await ana.send("/diaria")


async def test_everyone_gets_the_same_daily_word_and_each_day_another(store):
    platform = Platform(store, Bank.load())

    async def todays_word(name):
        player = platform.group().member(name).in_private
        await player.send("/diaria")
        [board] = (await platform.state(player.where.chat)).live()
        return board.game.round.word

    first = await todays_word("Ana")
    platform.restart()
    assert await todays_word("Beto") == first
    await platform.wait(13 * HOUR)
    assert await todays_word("Ana") != first


async def test_a_member_s_word_is_played_by_the_others(group, ana, beto, chefe):
    await ana.confide("/propor", "Pipa", "Voa com linha")
    assert "Palavra de Ana" in group.board.text
    assert "A palavra é sua" in await ana.tap("P")
    for player, letter in zip([beto, chefe] * 2, "XYZW", strict=True):
        await player.tap(letter)
    await beto.play("pia")
    assert "Voa com linha" in group.board.text
    assert await group.points() == {"Beto": 18, "Ana": 6}


async def test_a_proposal_is_refused_with_its_cause(group, ana):
    assert "entrega a palavra" in await ana.confide("/propor", "pipa", "É uma PIPA!")
    assert "entrega a palavra" in await ana.fill("guarda-sol", "um guardasol")
    assert "Palavrões" in await ana.fill("pipa", "voa, porra")
    assert "Palavrões" in await ana.fill("p o r r a", "soletrada")
    assert "para grupos" in await ana.in_private.send("/propor")
    await ana.send("/forca")
    assert "Já tem uma partida" in await ana.send("/propor")
    assert len(group.boards) == 1


async def test_a_word_passed_to_a_friend_pays_little(group, ana, beto):
    for _ in range(5):
        await ana.confide("/propor", "a" * 60, "-")
        await beto.send(f"/chutar {'a' * 60}")
    assert await group.points() == {"Beto": 78}


async def test_a_proposal_that_comes_too_late_is_handed_back(platform, ana, beto):
    await ana.send("/propor")
    if not platform.dialogs:
        await ana.tap("privado")
    await beto.send("/forca")
    assert "pipa | voa alto" in await ana.fill("pipa", "voa alto")


async def test_a_half_filled_form_is_dropped_on_cancelling_or_after_its_time(store):
    platform = Platform(store, bank_of(corpo="coração"))
    ana = platform.group().member("Ana")
    for leave in (lambda: ana.in_private.tap("Cancelar"), lambda: platform.wait(HOUR)):
        await ana.confide("/propor", "segredo")
        assert (await platform.state(ana.player.id)).visit.values == ("segredo",)
        await leave()
        assert (await platform.state(ana.player.id)).visit is None


async def test_the_ranking_has_ties_and_the_caller_s_place_below_the_top_ten(group, ana):
    for number in range(11):
        await win(group.member(f"P{number}"))
    await win(group.member("P10"))
    await ana.send("/forca")
    await ana.play("cora")
    ranking = await ana.send("/ranking geral")
    assert "🥇 P10 – 76 pontos\n🥈 P" in ranking
    assert ranking.count("🥈") == 9
    assert "⋮\n12º Ana – 24 pontos" in ranking


async def test_weeks_and_months_turn_in_the_chat_s_time_zone(platform, ana, chefe):
    await chefe.send("/config")
    await chefe.tap("Fuso")
    await chefe.tap("Acre")
    await win(ana)
    await platform.wait(4 * DAY + 14 * HOUR - 1)
    assert "Ana" in await ana.send("/ranking")
    await platform.wait(1)
    assert "Ninguém pontuou" in await ana.send("/ranking semana")
    assert "Ranking do mês\n🥇 Ana" in await ana.tap("Mês")
    await platform.wait(20 * DAY)
    assert "Ninguém pontuou" in await ana.send("/ranking mês")
    assert "Ana" in await ana.send("/ranking geral")
    assert "Por exemplo" in await ana.send("/ranking ontem")


async def test_the_first_game_of_a_week_crowns_last_week_s_champion(platform, group, ana, beto):
    await win(ana)
    before = len(group.messages)
    await platform.wait(7 * DAY)
    assert len(group.messages) == before
    assert "foi Ana, com 38 pontos" in await beto.send("/forca")
    await beto.send("/parar")
    assert "Semana nova" not in await beto.send("/forca")
    assert "Topo do Pódio" in await ana.send("/perfil")


async def test_only_the_first_twenty_games_of_a_day_count(platform, group, ana):
    for _ in range(GAMES_A_DAY + 1):
        await win(ana)
    assert "20 primeiras partidas" in group.board.text
    assert await group.points() == {"Ana": 38 * GAMES_A_DAY}
    await platform.wait(12 * HOUR)
    await win(ana)
    assert await group.points() == {"Ana": 38 * (GAMES_A_DAY + 1)}


async def test_a_profile_counts_one_group_there_and_every_chat_in_private(platform, ana):
    await win(ana)
    await win(ana)
    await win(platform.group("-2").member("Ana"))
    here = await ana.send("/perfil")
    assert "2 partidas · 2 vitórias\n⭐ 76 pontos · 1º" in here
    assert "Próximo título: 🔮 Vidente" in here
    everywhere = await ana.in_private.send("/perfil")
    assert "3 partidas · 3 vitórias\n⭐ 114 pontos" in everywhere
    assert "Títulos\n🔮 Vidente" in everywhere
