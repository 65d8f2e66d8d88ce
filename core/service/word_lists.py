"""/palavras: a chat's own lists and vetoed words, handled out of the group's sight."""

import asyncio
from collections import Counter
from pathlib import PurePath
from zlib import crc32

from msgspec.structs import replace

from forca.core.letters import fold, letters_of, tidy
from forca.core.service import forms, records
from forca.core.service.buttons import Press, Verb, button, number, scope_of
from forca.core.service.config import ListInfo
from forca.core.service.events import Upload
from forca.core.service.payout import enlist
from forca.core.service.records import ListedWord
from forca.core.service.screens import (
    Choice,
    FormKind,
    ListFile,
    ListPage,
    ListReport,
    ListsPanel,
    Note,
    Omitted,
    note,
)
from forca.core.service.turn import Turn
from forca.core.words.lists import ListEntry, ListRefused, Refusal, export_list, read_list
from forca.core.words.offensive import is_offensive

MAX_LISTS = 50
MAX_VETOES = 500
MAX_NAME_LENGTH = 24
SAMPLE_SIZE = 30
PANEL, VIEW, EXPORT, REMOVE, REALLY_REMOVE = "panel", "view", "export", "remove", "really"


async def show(turn: Turn, argument: str) -> None:
    if not await _admitted(turn):
        return
    if turn.has_dialogs or turn.event.private:
        forms.set_visit(turn, forms.visit_here(turn))
        turn.tell(await _panel(turn))
    else:
        forms.invite(turn, "invite.lists", None)


async def tap(turn: Turn, press: Press) -> None:
    if not (turn.has_dialogs or turn.event.private):
        await show(turn, "")
        return
    if not await _admitted(turn):
        return
    action, key = press.argument(0), press.argument(1)
    config = await turn.config()
    if action in (FormKind.VETO, FormKind.PASTE):
        forms.ask(turn, FormKind(action))
        return
    forms.set_visit(turn, forms.visit_here(turn))
    if (info := config.lists.get(key)) is None:
        turn.replace(await _panel(turn, number(key)))
    elif action == REMOVE:
        yes = button(Verb.LISTS, REALLY_REMOVE, key, scope=_scope(turn))
        no = button(Verb.LISTS, VIEW, key, scope=_scope(turn))
        choices = Choice("button.really_remove", yes), Choice("button.back", no)
        turn.replace(note("lists.confirm_removal", *choices, name=info.name))
    elif action == REALLY_REMOVE:
        others = {other: kept for other, kept in config.lists.items() if other != key}
        turn.tx.put(records.CONFIG, replace(config, lists=others))
        turn.tx.put(records.word_list(key), ())
        turn.tx.put(records.seen(key), ())
        turn.replace(await _panel(turn))
    elif action == EXPORT:
        words = await turn.tx.get(records.word_list(key))
        entries = [ListEntry(w.word, w.hint or None, w.category or None) for w in words]
        turn.tell(ListFile(info.name, await asyncio.to_thread(export_list, entries)))
    else:
        sample = (await turn.tx.get(records.word_list(key)))[:SAMPLE_SIZE]
        turn.replace(
            ListPage(_scope(turn), key, info.name, info.size, tuple(w.word for w in sample))
        )


async def upload(turn: Turn, file: Upload) -> None:
    visit = turn.chat.visit
    if turn.private and visit and visit.chat != turn.tx.chat_id:
        if visit.until >= turn.now:
            turn.forward(visit.chat, visit.room, file)
        else:
            # The visit stays, or the file would be sent again and land in the player's own chat.
            turn.tell(note("lists.expired"))
    elif await _admitted(turn) and (problem := await _take(turn, file)):
        turn.tell(problem)


async def take_pasted(turn: Turn, words: str, name: str) -> Note | None:
    if "\n" in name:  # the chat app cut a long paste in two, and this is the second half
        return note("lists.paste_too_long")
    return await _take(turn, Upload("", words.encode(), name)) if await _admitted(turn) else None


async def take_veto(turn: Turn, word: str) -> Note | None:
    """Veto a word, or lift its veto if it has one."""
    if not await _admitted(turn):
        return None
    if problem := forms.unplayable(word):
        return problem
    vetoes = await turn.tx.get(records.VETOES)
    others = tuple(old for old in vetoes if letters_of(old) != letters_of(word))
    if len(others) >= MAX_VETOES:
        turn.tell(note("lists.too_many_vetoes", limit=MAX_VETOES))
        return None
    lifted = others != vetoes
    turn.tx.put(records.VETOES, others if lifted else (*others, tidy(word)))
    turn.tell(note("lists.unvetoed" if lifted else "lists.vetoed", word=tidy(word).upper()))
    return None


async def _take(turn: Turn, file: Upload) -> Note | None:
    config = await turn.config()
    name = " ".join((file.name.strip() or PurePath(file.filename).stem.replace("_", " ")).split())
    name = name[:MAX_NAME_LENGTH].strip()
    if not name:
        return note("lists.no_name")
    key = f"_{crc32(fold(name).encode()):x}"
    if key not in config.lists and len(config.lists) >= MAX_LISTS:
        return note("lists.too_many", limit=MAX_LISTS)
    if file.content is None:
        return note(f"lists.refused.{Refusal.TOO_BIG}")
    try:
        words, omitted = await asyncio.to_thread(
            _read, file.content, file.filename, config.allow_offensive
        )
    except ListRefused as refused:
        return note(f"lists.refused.{refused.cause}")
    if not words:
        return note("lists.refused.all_offensive")
    await enlist(turn)
    forms.set_visit(turn, forms.visit_here(turn))
    info = ListInfo(name, len(words), turn.player.id)
    turn.tx.put(records.CONFIG, replace(config, lists={**config.lists, key: info}))
    turn.tx.put(records.word_list(key), words)
    turn.tx.put(records.seen(key), ())
    first = words[0]
    example = first.word, first.hint, first.category
    replaced = key in config.lists
    turn.tell(
        ListReport(_scope(turn), turn.chat.title, name, len(words), replaced, example, omitted)
    )
    return None


def _read(
    content: bytes, filename: str, allow_offensive: bool
) -> tuple[tuple[ListedWord, ...], tuple[Omitted, ...]]:
    """The words to keep and, for each reason to skip one, how many there were and the first."""
    parsed = read_list(content, filename)
    skipped = [(str(item.reason), item.line, item.text) for item in parsed.skipped]
    words = []
    for entry in parsed.entries:
        hint, category = entry.hint or "", entry.category or ""
        offensive = any(map(is_offensive, (entry.word, hint, category)))
        if offensive and not allow_offensive:
            skipped.append(("offensive", 0, entry.word))
        else:
            words.append(ListedWord(entry.word, hint, category, offensive))
    counts = Counter(reason for reason, _, _ in skipped)
    first = {reason: (line, text) for reason, line, text in reversed(skipped)}
    return tuple(words), tuple(Omitted(why, count, *first[why]) for why, count in counts.items())


async def _admitted(turn: Turn) -> bool:
    """Rights are checked at every step, since the panel outlives them."""
    if await turn.is_admin():
        return True
    turn.tell(note("admins_only"))
    return False


async def _panel(turn: Turn, offset: int = 0) -> ListsPanel:
    await turn.tx.fetch(records.CONFIG, records.VETOES)
    vetoes = await turn.tx.get(records.VETOES)
    config = await turn.config()
    return ListsPanel(_scope(turn), turn.chat.title, config, vetoes, not turn.has_dialogs, offset)


def _scope(turn: Turn) -> str:
    return "" if turn.event.chat == turn.tx.chat_id else scope_of(turn.tx.chat_id)
