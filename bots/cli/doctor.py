"""`forca doctor`: checks the store and each platform, and says how to fix what it finds."""

import argparse
import asyncio

from rich.console import Console
from rich.text import Text

from forca.bots.cli import platforms
from forca.bots.errors import HostError
from forca.bots.findings import Finding
from forca.bots.logs import set_up_logging
from forca.bots.settings import Settings, load_settings
from forca.bots.storage import opened_store
from forca.core.store.base import StoreError

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Safe to run beside a working bot. Exits 1 if it finds a problem."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    set_up_logging(settings)
    console, healthy = Console(soft_wrap=True), True
    for subject, findings in asyncio.run(_examine(settings)).items():
        console.print(Text(subject, "bold"))
        for finding in findings:
            level = (f"  {finding.level:<8}", _COLOURS[finding.level])
            console.print(Text.assemble(level, finding.text))
            if finding.fix:
                console.print(Text(f"{'':<10}{finding.fix}", "dim"))
            healthy &= finding.level != "problem"
    return 0 if healthy else 1


async def _examine(settings: Settings) -> dict[str, list[Finding]]:
    report = {"Store": await _examine_store(settings)}
    adapters = platforms.configured(settings)
    for name, adapter in adapters.items():
        report[name.capitalize()] = await adapter.diagnose(settings)
    if not adapters:
        report["Platforms"] = [Finding("warning", platforms.NO_TOKEN)]
    return report


async def _examine_store(settings: Settings) -> list[Finding]:
    try:
        async with opened_store(settings) as store:
            warnings = [Finding("warning", *warning) for warning in await store.warnings()]
            return [Finding("ok", await store.describe()), *warnings]
    except (HostError, StoreError) as error:
        return [Finding("problem", str(error))]
