"""The settings of a server or worker. Each is read from the variable ETUDE_ plus its name.

Two more variables are defaults for the options of single commands, and are not read here:
ETUDE_SEED (`etude grade`) and ETUDE_MIRROR (`etude packages add`). docs/operators/settings.md lists
all of them.
"""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from app.bundled import bundled

POSTGRES_URL = re.compile(r"postgres(ql)?(\+psycopg)?://(.*@)?(\[.*\]|[^:/@]*)(:\d+)?(/.*)?")
DISCOVERY_PATH = "/.well-known/openid-configuration"
SITE_URL = re.compile(r"(https?://(\[[0-9a-f:]+\]|[a-z0-9._-]+)(:\d{1,5})?)/?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ETUDE_", env_ignore_empty=True, frozen=True)

    course: Annotated[tuple[Path, ...], NoDecode, Field(min_length=1)] = (bundled(),)
    data: Path = Path("etude-data")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    public_url: str | None = None
    """The address at which users reach the site, with no slash at its end."""
    reload: bool = False
    watch: bool = True
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    sandbox: bool = True
    allow_unconfined: bool = False
    workers: int = Field(min(max(os.cpu_count() or 1, 2), 8), ge=2)
    queue_depth: int = Field(2000, ge=1)
    rate_limits: bool = True
    metrics_token: SecretStr | None = None
    database_url: SecretStr | None = None
    broker_url: SecretStr | None = None
    passwords: bool = True
    # These are checked when they are used, so that a mistake does not stop the server.
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_name: str = "single sign-on"
    oidc_trust_email: bool = False

    @field_validator("course", mode="before")
    @classmethod
    def split_like_path(cls, value: object) -> object:
        if isinstance(value, str):
            return split_folders(value)
        return (value,) if isinstance(value, Path) else value

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def split_at_commas(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def validate_public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not (match := SITE_URL.fullmatch(url.strip().lower())):
            raise ValueError("write it as https://host or https://host:port, with no path")
        return match[1]

    @field_validator("oidc_issuer")
    @classmethod
    def normalise_issuer(cls, url: str | None) -> str | None:
        """Accepts the issuer with a final slash, or the address of its configuration."""
        return url and (url.strip().rstrip("/").removesuffix(DISCOVERY_PATH) or None)

    @field_validator("database_url")
    @classmethod
    def validate_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not POSTGRES_URL.fullmatch(url.get_secret_value()):
            raise ValueError("write it as postgresql://user:password@host:port/database")
        return url

    @field_validator("broker_url")
    @classmethod
    def validate_broker_url(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url and not re.match(r"(redis|valkey)s?://", url.get_secret_value()):
            raise ValueError("write it as redis://host:port")
        if url and not info.data.get("database_url"):
            raise ValueError("workers cannot share SQLite, so set ETUDE_DATABASE_URL too")
        return url

    @property
    def host_names(self) -> tuple[str, ...]:
        """The host names that the settings add to those that the server always accepts."""
        public_host = self.public_url and urlsplit(self.public_url).hostname
        return (*self.allowed_hosts, public_host) if public_host else self.allowed_hosts

    @property
    def serves_other_people(self) -> bool:
        """True if other machines can reach Etude: directly, by a named proxy, or by a broker."""
        names = (self.host, *self.host_names)
        return bool(self.broker_url) or not all(map(is_loopback, names))


def split_folders(text: str) -> list[str]:
    """Splits a list of folders as PATH is split, unless all of it is one folder's name."""
    if os.path.isdir(text):  # noqa: PTH112 (Path.is_dir raises if the name is too long)
        return [text]
    return [folder for folder in text.split(os.pathsep) if folder]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
