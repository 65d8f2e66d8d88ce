"""/start, /ajuda, and the greeting on joining a group."""

from forca.core.service import daily, forms
from forca.core.service.buttons import Press, command
from forca.core.service.screens import Choice, Help, note
from forca.core.service.turn import Turn

_PLAY = Choice("button.play", command("forca"))
_HELP = Choice("button.help", command("ajuda"))


async def start(turn: Turn, payload: str) -> None:
    if turn.private and payload == daily.LINK:
        await daily.daily(turn, "")
    elif turn.private and "_" in payload:
        await forms.follow_link(turn, payload)
    else:
        greet(turn)


def greet(turn: Turn) -> None:
    text = "welcome.private" if turn.private else "welcome.group"
    turn.announce(note(text, _PLAY, _HELP))


async def help_command(turn: Turn, argument: str) -> None:
    turn.tell(Help(turn.private))


async def tap_more(turn: Turn, press: Press) -> None:
    turn.replace(Help(turn.private, everything=True))


def unknown_command(turn: Turn) -> None:
    turn.tell(note("unknown_command", _HELP))
