"""/config: a chat's settings, by buttons, for its admins."""

from msgspec.structs import replace

from forca.core.service import drawing, records
from forca.core.service.buttons import Press, number
from forca.core.service.config import DIFFICULTIES, LIVES, ZONES, Config
from forca.core.service.screens import ConfigPanel, note
from forca.core.service.turn import Turn

MAIN, CATEGORIES = "main", "categories"
PAGES = (MAIN, "lives", "difficulty", "zone", CATEGORIES)
SWITCHES = ("pictures", "allow_offensive", "lists_pay")
ALL = "*"


async def show(turn: Turn, argument: str) -> None:
    if await turn.is_admin():
        turn.tell(ConfigPanel(MAIN, await turn.config()))
    else:
        turn.tell(note("admins_only"))


async def tap(turn: Turn, press: Press) -> None:
    """A button names a page, or a setting and its new value. Pressing one twice is harmless."""
    if not await turn.is_admin():
        turn.tell(note("admins_only"))
        return
    setting, value = press.argument(0), press.argument(1)
    before = await turn.config()
    topics = tuple(drawing.topics(turn.world.bank, before))
    keys = [topic.key for topic in topics]
    if setting == CATEGORIES:
        config = _with_categories(before, keys, value, on=press.argument(3) == "1")
    else:
        config = _with_setting(before, setting, value)
    if config != before:
        turn.tx.put(records.CONFIG, config)
    turn.toast(note("config.saved" if value else "config.opened"))
    if setting == CATEGORIES:
        turn.replace(ConfigPanel(CATEGORIES, config, topics, number(press.argument(2))))
    else:
        turn.replace(ConfigPanel(setting if setting in PAGES and not value else MAIN, config))


def _with_setting(config: Config, setting: str, value: str) -> Config:
    chosen = number(value, default=-1)
    if setting == "lives" and chosen in LIVES:
        return replace(config, lives=chosen)
    if setting == "difficulty" and chosen in DIFFICULTIES:
        return replace(config, difficulty=chosen)
    if setting == "zone" and value in ZONES:
        return replace(config, zone=value)
    if setting in SWITCHES and value:
        return replace(config, **{setting: value == "1"})
    return config


def _with_categories(config: Config, keys: list[str], value: str, *, on: bool) -> Config:
    chosen = set(keys) if value == ALL else {value}
    excluded = set(config.excluded) - chosen if on else set(config.excluded) | chosen
    return replace(config, excluded=tuple(key for key in keys if key in excluded))
