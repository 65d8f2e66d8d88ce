"""Forms, for platforms that have dialogs."""

from forca.bots.view.card import Dialog, Field
from forca.bots.view.texts import plain
from forca.core.letters import MAX_LENGTH
from forca.core.service.screens import Form
from forca.core.service.starting import MAX_HINT_LENGTH
from forca.core.service.word_lists import MAX_NAME_LENGTH

_MAX_LENGTHS = {"word": MAX_LENGTH, "hint": MAX_HINT_LENGTH, "name": MAX_NAME_LENGTH, "words": 4000}


def render_form(form: Form) -> Dialog:
    fields = tuple(
        Field(
            plain(f"form.label.{name}"),
            plain(f"form.placeholder.{name}"),
            _MAX_LENGTHS[name],
            required=name != "hint",
            multiline=name == "words",
        )
        for name in form.kind.fields
    )
    return Dialog(plain(f"form.title.{form.kind}"), form.data, fields)
