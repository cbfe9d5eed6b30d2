"""Stores the installed packages as files named by their hash, with a lock file that lists them."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from packaging.utils import canonicalize_name
from pydantic import ValidationError

from app.packages.model import Lock, Package, PackageError, platform


class Store:
    def __init__(self, data: Path) -> None:
        # A wheel works with one ABI only. If an upgrade changes the ABI, the store starts empty.
        self.folder = data / "packages" / platform().abi_version
        self._lock_file = self.folder / "lock.json"

    def lock(self) -> Lock:
        try:
            return Lock.model_validate_json(self._lock_file.read_bytes())
        except FileNotFoundError:
            return Lock(info=platform())
        except ValidationError:
            raise PackageError(
                f"{self._lock_file} is damaged; delete its folder and add the packages again."
            ) from None

    def file_of(self, package: Package) -> Path:
        return self.folder / package.sha256

    def add(self, files: Mapping[Path, Package], requested: Iterable[str]) -> None:
        """Moves the files into the store, which must be on the same file system.

        The packages count as installed only once the lock file lists them.
        """
        self.folder.mkdir(parents=True, exist_ok=True)
        for file, package in files.items():
            file.replace(self.file_of(package))
        packages = self.lock().packages
        kept = {*requested, *(name for name, package in packages.items() if package.requested)}
        packages |= {package.name: package for package in files.values()}
        self._keep_only(kept, packages)

    def remove(self, names: Iterable[str]) -> list[Package]:
        """Removes packages, and the dependencies that nothing else needs. Returns all of them."""
        packages = self.lock().packages
        unwanted = {str(canonicalize_name(name)) for name in names}
        if missing := sorted(unwanted - packages.keys()):
            raise PackageError(f"{missing[0]} is not installed; see `etude packages list`.")
        kept = {name for name, package in packages.items() if package.requested} - unwanted
        for name in sorted(kept):
            if needed := sorted(unwanted & with_dependencies([name], packages)):
                raise PackageError(f"{name} needs {needed[0]}; remove both, or neither.")
        remaining = self._keep_only(kept, packages)
        return [package for name, package in packages.items() if name not in remaining]

    def _keep_only(
        self, requested: set[str], packages: Mapping[str, Package]
    ) -> dict[str, Package]:
        """Keeps only the requested packages and their dependencies, and returns them.

        Replaces the lock file atomically, then deletes the files that it no longer lists.
        """
        kept = {
            name: packages[name].model_copy(update={"requested": name in requested})
            for name in sorted(with_dependencies(requested, packages))
        }
        temporary = self._lock_file.with_suffix(f".{os.getpid()}")
        with temporary.open("w", encoding="utf-8") as file:
            file.write(Lock(info=platform(), packages=kept).model_dump_json(indent=2))
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(self._lock_file)
        in_use = {self.file_of(package) for package in kept.values()}
        for stored in set(self.folder.glob("[0-9a-f]" * 64)) - in_use:
            stored.unlink()
        return kept


def with_dependencies(names: Iterable[str], packages: Mapping[str, Package]) -> set[str]:
    found, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += packages[name].depends
    return found
