"""Asking one player for something in private.

Where the platform has dialogs, that is a form. Elsewhere it is a *visit*: a deep link takes the
player to the private chat, which asks for each field and then acts on the group.
"""

from msgspec.structs import replace

from forca.core.letters import MAX_LENGTH, tidy, word_problem
from forca.core.service import records
from forca.core.service.buttons import Press, Verb, button
from forca.core.service.events import Command, Submit, native_id, platform_of
from forca.core.service.outcome import Reach
from forca.core.service.records import VISIT_SECONDS, Ticket
from forca.core.service.screens import Choice, Form, FormKind, Note, note
from forca.core.service.state import SetVisit, Visit
from forca.core.service.turn import Turn
from forca.core.words.offensive import is_offensive

_TOKEN_LENGTH = 16
_CANCEL = Choice("button.cancel", button(Verb.CANCEL))


def form(kind: FormKind, argument: str = "", scope: str = "") -> Form:
    return Form(kind, button(Verb.FORM, kind, argument, scope=scope))


def ask(turn: Turn, kind: FormKind) -> None:
    if turn.has_dialogs:
        turn.answer(form(kind), Reach.PERSONAL)
    elif turn.event.private:
        set_visit(turn, visit_here(turn, form(kind)))
        turn.announce(_prompt(kind, 0))
    else:
        invite(turn, f"invite.{kind}", form(kind))


def invite(turn: Turn, text: str, asked: Form | None) -> None:
    """Answer with a link to the private chat, good for this player and this room."""
    token, player = turn.tx.new_id(_TOKEN_LENGTH), turn.player
    bound_to = None if player.anonymous else player.id
    turn.tx.put(records.ticket(token), Ticket(bound_to, turn.room, turn.now + VISIT_SECONDS, asked))
    link = Choice("button.go_private", start=f"{token}_{native_id(turn.tx.chat_id)}")
    turn.announce(note(text, link, name=player.name))


async def follow_link(turn: Turn, payload: str) -> None:
    token, _, native = payload.partition("_")
    chat = f"{platform_of(turn.tx.chat_id)}:{native}"
    ticket = await turn.tx.peek(chat, records.ticket(token))
    if ticket is None or ticket.until < turn.now:
        turn.tell(note("invite.expired"))
    elif ticket.player not in (None, turn.player.id):
        turn.tell(note("invite.not_yours"))
    elif ticket.form is None:
        turn.forward(chat, ticket.room, Command("palavras"))
    else:
        turn.chat.visit = Visit(chat, ticket.room, turn.now + VISIT_SECONDS, ticket.form)
        turn.tell(_prompt(ticket.form.kind, 0))


def visit_here(turn: Turn, asked: Form | None = None) -> Visit:
    return Visit(turn.tx.chat_id, turn.room, turn.now + VISIT_SECONDS, asked)


def set_visit(turn: Turn, visit: Visit | None) -> None:
    if turn.private:
        turn.chat.visit = visit
    elif not turn.has_dialogs:
        turn.tx.relay(turn.player.id, SetVisit(visit))


def fill(turn: Turn, visit: Visit, asked: Form, text: str) -> None:
    """Take a private message as the next field, and submit the form after the last."""
    if visit.until < turn.now:
        turn.chat.leave_form()
        turn.tell(note("invite.expired"))
        return
    fields = asked.kind.fields
    # "palavra | dica" answers two questions at once.
    both = asked.kind is FormKind.PROPOSE and not visit.values
    values = (*visit.values, *(text.split("|", 1) if both else [text]))
    if len(values) == len(fields):
        turn.forward(visit.chat, visit.room, Submit(asked.data, values))
    elif fields[0] == "word" and (problem := unplayable(values[0])):
        turn.tell(problem)
    else:
        turn.chat.visit = replace(visit, form=asked, values=values)
        turn.tell(_prompt(asked.kind, len(values)))


def ask_again(turn: Turn, kind: FormKind, problem: Note) -> None:
    """Say what was wrong with a submitted form. A visit stays open for another try."""
    turn.tell(problem)
    if not turn.has_dialogs:
        set_visit(turn, visit_here(turn, form(kind)))
        turn.tell(note(f"prompt.{kind}.again", _CANCEL))


async def cancel(turn: Turn, press: Press) -> None:
    turn.chat.leave_form()
    turn.replace(note("prompt.cancelled"))


def _prompt(kind: FormKind, index: int) -> Note:
    return note(f"prompt.{kind}.{kind.fields[index]}", _CANCEL)


def unplayable(text: str) -> Note | None:
    problem = word_problem(tidy(text))
    return note(f"word.{problem}", limit=MAX_LENGTH) if problem else None


async def unwelcome(turn: Turn, word: str, hint: str = "") -> Note | None:
    """What stops a member's word from being put on this chat's board, if anything does."""
    if problem := unplayable(word):
        return problem
    run_together = "".join(filter(str.isalpha, word))
    if (
        any(map(is_offensive, (word, run_together, hint)))
        and not (await turn.config()).allow_offensive
    ):
        return note("word.offensive")
    return None
