"""Which handler each command, button and form goes to."""

from collections.abc import Awaitable, Callable

from forca.core.service import (
    challenges,
    daily,
    erasure,
    forms,
    mind_reading,
    moves,
    ranking,
    review,
    settings_panel,
    starting,
    stopping,
    typed,
    welcome,
    word_lists,
)
from forca.core.service.buttons import Press, Verb, parse
from forca.core.service.events import Action, Command, Joined, Removed, Submit, Tap, Text, Upload
from forca.core.service.screens import FormKind, Note, note
from forca.core.service.turn import Turn

COMMAND_HANDLERS: dict[str, Callable[[Turn, str], Awaitable[None]]] = {
    "forca": starting.forca,
    "chutar": typed.guess_command,
    "desafio": challenges.challenge,
    "diaria": daily.daily,
    "duelo": starting.duel,
    "pensei": mind_reading.start,
    "propor": starting.propose,
    "ranking": ranking.ranking,
    "perfil": ranking.profile,
    "parar": stopping.stop,
    "config": settings_panel.show,
    "palavras": word_lists.show,
    "esquecer": erasure.ask,
    "ajuda": welcome.help_command,
    "help": welcome.help_command,
    "start": welcome.start,
}

_TAP_HANDLERS: dict[str, Callable[[Turn, Press], Awaitable[None]]] = {
    Verb.COMMAND: lambda turn, press: _command(turn, press.argument(0), press.argument(1)),
    Verb.LETTER: moves.tap_letter,
    Verb.HINT: moves.tap_hint,
    Verb.GUESS: moves.tap_guess,
    Verb.ALL_IN: typed.tap_all_in,
    Verb.MENTAL: mind_reading.tap,
    Verb.REVIEW: review.tap,
    Verb.RANKING: ranking.switch_period,
    Verb.DAILY_TABLE: daily.show_table,
    Verb.SHARE: daily.share,
    Verb.HELP: welcome.tap_more,
    Verb.CONFIG: settings_panel.tap,
    Verb.LISTS: word_lists.tap,
    Verb.ERASE: erasure.tap,
    Verb.CANCEL: forms.cancel,
}

# Each takes one value for each field, and returns what was wrong with them, if anything.
_FORM_HANDLERS: dict[str, Callable[..., Awaitable[Note | None]]] = {
    FormKind.CHALLENGE: challenges.take_word,
    FormKind.PROPOSE: starting.take_proposal,
    FormKind.VETO: word_lists.take_veto,
    FormKind.PASTE: word_lists.take_pasted,
}


async def dispatch(turn: Turn, action: Action) -> None:
    # Buttons still arrive from a group that removed the bot, so they prove nothing there.
    if turn.private or not isinstance(action, Tap):
        turn.chat.erase_at = None
    match action:
        case Tap(data):
            press = parse(data)
            await _TAP_HANDLERS.get(press.verb, _unknown_button)(turn, press)
        case Command(name, argument):
            await _command(turn, name, argument.strip())
        case Text() if (visit := turn.chat.visit) and visit.form:
            forms.fill(turn, visit, visit.form, action.text)
        case Text(text) if (visit := turn.chat.visit) and ("\n" in text or text.count(",") > 1):
            forms.fill(turn, visit, forms.form(FormKind.PASTE), text)
        case Text():
            await typed.text(turn, action)
        case Submit(data, values):
            await _submit(turn, parse(data), values)
        case Upload():
            await word_lists.upload(turn, action)
        case Joined(greet=True):
            welcome.greet(turn)
        case Removed():
            erasure.bot_removed(turn)


async def _command(turn: Turn, name: str, argument: str) -> None:
    turn.chat.leave_form()
    if handler := COMMAND_HANDLERS.get(name):
        await handler(turn, argument)
    else:
        welcome.unknown_command(turn)


async def _submit(turn: Turn, press: Press, values: tuple[str, ...]) -> None:
    name = press.argument(0)
    if name in (FormKind.GUESS, FormKind.CONFESS) and values:
        await typed.take_guess(turn, press.argument(1), values[0])
    elif name not in _FORM_HANDLERS or len(values) != len(FormKind(name).fields):
        await _unknown_button(turn, press)
    elif problem := await _FORM_HANDLERS[name](turn, *values):
        forms.ask_again(turn, FormKind(name), problem)
    else:
        forms.set_visit(turn, forms.visit_here(turn) if FormKind(name).on_lists else None)


async def _unknown_button(turn: Turn, press: Press) -> None:
    turn.tell(note("unknown_button"))
