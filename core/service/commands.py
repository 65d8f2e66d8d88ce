"""The chat commands, declared once. Menus and help derive from this and the catalogue."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CommandSpec:
    """A command and its one optional argument."""

    name: str
    argument: str | None = None
    choices: tuple[str, ...] = ()
    takes_file: bool = False
    groups_only: bool = False


PERIODS = ("semana", "mes", "geral")
LEVELS = ("facil", "medio", "dificil")

COMMANDS = {
    spec.name: spec
    for spec in (
        CommandSpec("forca", "categoria"),
        CommandSpec("chutar", "palavra"),
        CommandSpec("desafio", "palavra"),
        CommandSpec("diaria"),
        CommandSpec("duelo", "nivel", LEVELS),
        CommandSpec("pensei", "letras"),
        CommandSpec("propor", groups_only=True),
        CommandSpec("ranking", "periodo", PERIODS),
        CommandSpec("perfil"),
        CommandSpec("parar"),
        CommandSpec("config"),
        CommandSpec("palavras", "nome", takes_file=True),
        CommandSpec("esquecer"),
        CommandSpec("ajuda"),
    )
}
