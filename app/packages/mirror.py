"""Where packages come from: Pyodide's distribution, or a copy of it in a folder or on a server."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from pydantic import ValidationError

from app.packages.model import LOCK_FILE, Lock, Package, PackageError, distribution, platform

DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
TIMEOUT_SECONDS = 60
CHUNK_BYTES = 1 << 16

OnBytes = Callable[[int, int | None], None]
"""Told how many bytes have arrived, and how many are expected."""


class _Absent(PackageError):
    """The mirror has no such file."""


@dataclass(frozen=True)
class Mirror:
    place: str
    lock: Lock

    def find(self, name: str) -> Package:
        if package := self.lock.packages.get(name):
            return package
        providers = [p.name for p in self.lock.packages.values() if name in p.imports]
        guesses = providers or get_close_matches(name, self.lock.packages, n=1, cutoff=0.8)
        cure = f"did you mean {guesses[0]}?" if guesses else "give the path of a wheel of it"
        raise PackageError(f"{self.place} has no package {name}; {cure}")

    def fetch(self, package: Package, folder: Path, on_bytes: OnBytes) -> Path:
        """Copy a package into a folder, and check it against the lock file."""
        target, digest = folder / package.file_name, hashlib.sha256()
        with target.open("wb") as copy, _opened(self.place, package.file_name) as source:
            size = int(source.headers.get("Content-Length", 0)) or None
            while chunk := source.read(CHUNK_BYTES):
                copy.write(chunk)
                digest.update(chunk)
                on_bytes(copy.tell(), size)
        if digest.hexdigest() != package.sha256:
            raise PackageError(
                f"{package.file_name} from {self.place} does not match the hash in {LOCK_FILE}; "
                "it is damaged, incomplete or from another release, so fetch it again"
            )
        return target


def open_mirror(place: str | None) -> Mirror:
    """A mirror's own lock file counts if it has one. Otherwise, the one that came with Pyodide."""
    version, released = distribution()
    if place is None:
        return Mirror(DISTRIBUTION.format(version=version), released)
    if not _is_address(place) and not Path(place).is_dir():
        raise PackageError(f"the mirror {place} is neither a folder nor an http(s) address")
    try:
        with _opened(place, LOCK_FILE) as source:
            content = source.read()
        lock = Lock.model_validate(json.loads(content))
    except _Absent:
        return Mirror(place, released)
    except ValueError as error:
        cause = _first_fault(error) if isinstance(error, ValidationError) else error
        raise PackageError(f"{LOCK_FILE} in {place} is damaged ({cause}); copy it again") from None
    if lock.info.abi_version != platform().abi_version:
        raise PackageError(
            f"{place} is for Pyodide's ABI {lock.info.abi_version}, and Etude has "
            f"{platform().abi_version}; use a mirror of Pyodide {version}"
        )
    return Mirror(place, lock)


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")


def _is_address(place: str) -> bool:
    return place.startswith(("http://", "https://"))


@contextmanager
def _opened(place: str, name: str) -> Iterator[Any]:
    folder = place if _is_address(place) else Path(place).resolve().as_uri()
    try:
        with urlopen(f"{folder.rstrip('/')}/{quote(name)}", timeout=TIMEOUT_SECONDS) as source:
            yield source
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, FileNotFoundError) or (
            isinstance(error, HTTPError) and error.code == 404
        ):
            raise _Absent(f"{place} has no file {name}; copy it there") from None
        cure = "try again, or name a copy of the distribution with --mirror"
        raise PackageError(f"could not fetch {name} from {place} ({reason}); {cure}") from None
