"""/forca, /duelo and /propor: the three ways to put a word on a room's board."""

import re

from msgspec.structs import replace

from forca.core.game.match import Level, Match, Mode
from forca.core.game.round import Round
from forca.core.letters import fold, letters_of, tidy
from forca.core.service import boards, drawing, forms, records
from forca.core.service.buttons import command
from forca.core.service.ranking import crown_champion
from forca.core.service.rival import TEMPERS
from forca.core.service.screens import Choice, FormKind, Note, note
from forca.core.service.turn import Turn

MAX_HINT_LENGTH = 120
ANY_CATEGORY = Choice("button.any_category", command("forca"))


async def forca(turn: Turn, category: str) -> None:
    key = ""
    if category:
        topics = drawing.topics(turn.world.bank, await turn.config())
        found = drawing.matching(topics, category)
        if len(found) != 1:
            labels = ", ".join(topic.label for topic in found or topics)
            text = "category.ambiguous" if found else "category.unknown"
            turn.tell(note(text, ANY_CATEGORY, categories=labels))
            return
        key = found[0].key
    await _start_drawn(turn, Mode.CLASSIC, key)


async def duel(turn: Turn, level: str) -> None:
    found = [known for known in Level if known.startswith(fold(level) or Level.MEDIUM)]
    current = boards.room_match(turn)
    if not found:
        turn.tell(note("duel.unknown_level"))
    elif current and isinstance(current.game, Match) and current.game.mode is not Mode.DUEL:
        turn.tell(note("duel.busy"))
    else:
        await _start_drawn(turn, Mode.DUEL, level=found[0])


async def _start_drawn(turn: Turn, mode: Mode, key: str = "", level: Level = Level.HARD) -> None:
    if current := boards.room_match(turn):
        await boards.repost(turn, current)
        return
    if not boards.has_space(turn):
        return
    config = await turn.config()
    if mode is Mode.DUEL:
        config = replace(config, difficulty=TEMPERS[level].difficulty)
    drawn = await drawing.draw(turn.tx, turn.world.bank, config, key)
    if drawn is None:
        turn.tell(note("category.empty"))
        return
    match = Match(
        starter=turn.player.id,
        active_at=turn.now,
        mode=mode,
        round=Round(drawn.word, config.lives, solo=turn.private),
        category=drawn.category,
        hint=drawn.hint,
        asked_for=key and drawing.BY_KEY + key,
        pays=drawn.pays,
        insider=drawn.insider,
        level=level,
    )
    await crown_champion(turn)
    await boards.open_board(turn, match)


async def propose(turn: Turn, argument: str) -> None:
    """An argument is ignored: everyone has just seen it."""
    if turn.private:
        turn.tell(note("propose.groups_only"))
    elif boards.room_match(turn):
        turn.tell(note("propose.busy"))
    elif turn.player.anonymous:
        turn.tell(note("anonymous"))
    else:
        forms.ask(turn, FormKind.PROPOSE)


async def take_proposal(turn: Turn, word: str, hint: str) -> Note | None:
    word, hint = tidy(word), " ".join(hint.split()).strip("-–— ")
    if problem := await forms.unwelcome(turn, word, hint) or await _flaw(turn, word, hint):
        return problem
    if boards.room_match(turn):
        return note("propose.too_late", word=word, hint=hint or "-")
    if turn.private:
        turn.tell(note("propose.groups_only"))
    elif boards.has_space(turn):
        match = Match(
            starter=turn.player.id,
            active_at=turn.now,
            mode=Mode.PROPOSED,
            round=Round(word, (await turn.config()).lives),
            hint=hint,
            insider=turn.player.id,
        )
        await crown_champion(turn)
        await boards.open_board(turn, match, as_answer=False)
        turn.tell(note("propose.taken"))
    return None


async def _flaw(turn: Turn, word: str, hint: str) -> Note | None:
    if len(hint) > MAX_HINT_LENGTH:
        return note("propose.long_hint", limit=MAX_HINT_LENGTH)
    if any(_bare_words(form) in _bare_words(hint) for form in (word, letters_of(word))):
        return note("propose.hint_spoils")
    if letters_of(word) in map(letters_of, await turn.tx.get(records.VETOES)):
        return note("propose.vetoed")
    return None


def _bare_words(text: str) -> str:
    return f" {' '.join(re.findall('[a-z]+', fold(text)))} "
