"""Every setting. Each is read from the variable ETUDE_ + its name; docs/settings.md lists them."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.bundled import bundled


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ETUDE_", env_ignore_empty=True, frozen=True)

    course: Path = bundled()
    data: Path = Path("etude-data")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    reload: bool = False
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    sandbox: bool = True
    allow_unconfined: bool = False
    workers: int = Field(min(max(os.cpu_count() or 1, 2), 8), ge=2)
    queue_depth: int = Field(2000, ge=1)
    rate_limits: bool = True

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def split_at_commas(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    @property
    def serves_other_people(self) -> bool:
        """Directly, or through a proxy that has a name of its own."""
        return not all(is_loopback(name) for name in (self.host, *self.allowed_hosts))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
