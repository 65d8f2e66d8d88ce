"""`forca run`: wires the store, Sigma, the service and the adapters together, and serves."""

import argparse
import asyncio
import logging
import signal
import sys
from contextlib import suppress

from forca.bots import metrics
from forca.bots.cli import platforms
from forca.bots.cli.platforms import NO_TOKEN, Adapter
from forca.bots.errors import HostError
from forca.bots.logs import set_up_logging
from forca.bots.monitor import monitoring
from forca.bots.settings import Settings, load_settings
from forca.bots.storage import opened_store
from forca.core.service.service import Service
from forca.core.service.thinker import Thinker
from forca.core.words.bank import Bank

log = logging.getLogger(__name__)

# Container runtimes kill a process ten seconds after asking it to stop.
SHUTDOWN_SECONDS = 8
RESTART_SECONDS = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env. With no token, opens `forca play`."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    if adapters := platforms.configured(settings):
        set_up_logging(settings)
        return asyncio.run(_serve_all(settings, adapters))
    if settings.forca_require_token:
        raise HostError(NO_TOKEN)
    from forca.bots.cli import play

    print(f"{NO_TOKEN} Meanwhile, here is the game in the terminal.\n", file=sys.stderr)
    return play.run(args)


async def _serve_all(settings: Settings, adapters: dict[str, Adapter]) -> int:
    stop = asyncio.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(stop_signal, stop.set)
    connected = dict.fromkeys(adapters, False)
    async with (
        opened_store(settings) as store,
        monitoring(settings.forca_monitor_listen, store, connected),
    ):
        service = Service(store, Bank.load(), Thinker())
        service.thinker.warm_up()
        log.info("Games are kept in %s.", await store.describe())
        serving = asyncio.gather(
            *(
                _serve(name, adapter, settings, service, stop, connected)
                for name, adapter in adapters.items()
            )
        )
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(serving, SHUTDOWN_SECONDS)
    return 0 if stop.is_set() else 1


async def _serve(
    name: str,
    adapter: Adapter,
    settings: Settings,
    service: Service,
    stop: asyncio.Event,
    connected: dict[str, bool],
) -> None:
    """Serve one platform. Whatever happens to it, the other goes on."""

    def report(is_connected: bool) -> None:
        connected[name] = is_connected
        metrics.CONNECTED.labels(name).set(is_connected)

    while not stop.is_set():
        try:
            await adapter.serve(settings, service, stop, report)
        except HostError as error:
            print(error, file=sys.stderr, flush=True)
            return
        except Exception:
            log.exception("Serving %s failed. It starts again in %d s.", name, RESTART_SECONDS)
        finally:
            report(False)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), RESTART_SECONDS)
