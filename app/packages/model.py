"""A package as Pyodide's lock file describes it, and the Pyodide that it has to suit."""

import json
from functools import cache
from typing import Annotated, Any

from packaging.utils import canonicalize_name
from pydantic import AfterValidator, BaseModel, Field

from app.bundled import bundled

LOCK_FILE = "pyodide-lock.json"

Name = Annotated[str, AfterValidator(canonicalize_name)]


class PackageError(Exception):
    """Nothing has been changed. The message gives the cause and the cure."""


class Package(BaseModel, frozen=True):
    name: Name
    version: str
    file_name: str = Field(pattern=r"^\w[\w.+!-]*$")
    sha256: str = Field(pattern=r"^[0-9a-f]{64}$")
    imports: list[str] = []
    depends: list[Name] = []
    package_type: str = "package"
    install_dir: str = "site"
    requested: bool = False
    """Added by name, and so kept even when nothing depends on it."""
    precompiled: bool = False


class Platform(BaseModel, frozen=True, extra="allow"):
    abi_version: str
    python: str

    @property
    def python_release(self) -> tuple[int, int]:
        major, minor, *_ = self.python.split(".")
        return int(major), int(minor)


class Lock(BaseModel):
    info: Platform
    packages: dict[Name, Package] = {}


@cache
def _bundled_lock() -> dict[str, Any]:
    lock: dict[str, Any] = json.loads(bundled(f"static/dist/{LOCK_FILE}").read_bytes())
    return lock


def platform() -> Platform:
    """That of the Pyodide which Etude ships."""
    return Platform.model_validate(_bundled_lock()["info"])


def distribution() -> tuple[str, Lock]:
    """The version of that Pyodide, and the packages that were released with it."""
    return _bundled_lock()["info"]["version"], Lock.model_validate(_bundled_lock())
