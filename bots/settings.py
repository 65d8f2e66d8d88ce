"""The host's settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from forca.bots.errors import HostError


class Settings(BaseSettings):
    """Each field is the variable of the same name in capitals. An empty one counts as unset."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    telegram_token: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_webhook_url: str | None = None
    telegram_webhook_secret: SecretStr | None = None
    telegram_webhook_listen: str = "127.0.0.1:8080"

    discord_token: SecretStr | None = None
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    discord_shard_count: int | None = Field(default=None, ge=1)
    discord_shard_ids: str | None = None

    redis_url: SecretStr | None = None
    forca_data_dir: Path = Field(default_factory=lambda: user_data_path("forca-sigma"))

    forca_monitor_listen: str | None = None
    forca_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    forca_require_token: bool = False


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise HostError(f"The setting {name} is wrong: {problem['msg'].lower()}.") from None


def parse_address(setting: str, value: str) -> tuple[str, int]:
    """Split ``host:port``. A port alone means loopback."""
    host, _, port = value.rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port) < 65536):
        raise HostError(f"{setting} must be a port or host:port, such as 127.0.0.1:8080.")
    return host.strip("[]") or "127.0.0.1", int(port)
