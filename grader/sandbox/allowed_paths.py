"""Lists the files that a child may read: the standard library, system libraries and packages."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SYSTEM_PATHS = (
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/usr/share/zoneinfo",
    "/dev/null",
    "/dev/urandom",
)


@dataclass(frozen=True)
class InstalledPackage:
    """The modules and files of an installed distribution and all its dependencies."""

    own_modules: frozenset[str]
    """The distribution's top-level modules, without those of its dependencies."""
    modules: dict[str, str]
    """The folder that holds each top-level module."""
    paths: frozenset[str]


@cache
def installed_package(name: str) -> InstalledPackage:
    """Look up an installed package. If it is not installed, the result has no modules."""
    entries = {key: _top_level_entries(found) for key, found in _with_dependencies(name).items()}
    all_entries = [entry for group in entries.values() for entry in group]
    own_entries = entries.get(canonicalize_name(name), [])
    return InstalledPackage(
        own_modules=frozenset(filter(None, map(_module_name, own_entries))),
        modules={
            module: str(entry.parent) for entry in all_entries if (module := _module_name(entry))
        },
        paths=frozenset(map(str, all_entries)),
    )


def _with_dependencies(name: str) -> dict[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    pending = [name]
    while pending:
        key = canonicalize_name(pending.pop())
        # Never allow Etude's own files, which include the bundled solutions.
        if key in found or key == "etude":
            continue
        if distribution := next(iter(metadata.distributions(name=key)), None):
            found[key] = distribution
            requirements = map(Requirement, distribution.requires or [])
            pending += [
                n.name for n in requirements if not n.marker or n.marker.evaluate({"extra": ""})
            ]
    return found


def _top_level_entries(distribution: metadata.Distribution) -> list[Path]:
    """Return the files and folders that a distribution put directly into site-packages."""
    record = (distribution.read_text("RECORD") or "").splitlines()
    names = {line.split(",")[0].split("/")[0] for line in record}
    names = names or set((distribution.read_text("top_level.txt") or "").split())
    return [Path(str(distribution.locate_file(n))) for n in names - {"..", "__pycache__", ""}]


def _module_name(entry: Path) -> str | None:
    name = entry.name.partition(".")[0] if entry.suffix in (".py", ".so") else entry.name
    return name if name.isidentifier() else None


@cache
def python_paths() -> tuple[str, ...]:
    """Return the paths that Python needs in order to run, without installed packages or Etude."""
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    stdlib = Path(sysconfig.get_path("stdlib", vars=base))
    roots = {stdlib, Path(sysconfig.get_path("platstdlib", vars=base)), *_library_folders()}
    installed = [*site.getsitepackages(), *site.getsitepackages([sys.base_prefix])]
    private = {Path(folder).resolve() for folder in installed}
    private.add(Path(__file__).resolve().parents[2])
    return (
        *SYSTEM_PATHS,
        *_time_zone_folders(),
        *(str(path) for root in roots for path in _paths_excluding(root.resolve(), private)),
    )


def _time_zone_folders() -> list[str]:
    """Return the folders in which `zoneinfo` looks. conda's Python has its own."""
    configured: str = sysconfig.get_config_var("TZPATH") or ""
    return [folder for folder in configured.split(os.pathsep) if folder and Path(folder).is_dir()]


def time_zone_packages() -> list[InstalledPackage]:
    """Return the package that `zoneinfo` needs on a machine that has no time zone files."""
    return [] if _time_zone_folders() else [installed_package("tzdata")]


def _library_folders() -> Iterator[Path]:
    """Yield the paths of the shared libraries that extension modules link to."""
    with Path("/proc/self/maps").open() as maps:
        yield from {Path(line.split()[-1]).parent for line in maps if "/libc.so" in line}
    for folder in {Path(sys.base_prefix, "lib"), *map(Path, _library_path())}:
        yield from folder.glob("*.so*")


def _library_path() -> list[str]:
    return [each for each in os.environ.get("LD_LIBRARY_PATH", "").split(":") if each]


def _paths_excluding(path: Path, private: set[Path]) -> Iterator[Path]:
    """Yield paths that cover everything under `path` except the `private` folders.

    Landlock rules can only allow a path, so an exception is made by allowing its siblings.
    """
    if path in private or path.name in ("site-packages", "dist-packages"):
        return
    if any(path in each.parents for each in private):
        for entry in path.iterdir():
            # A rule on a symbolic link would allow the whole folder that the link points to.
            if entry.is_file() or not entry.is_symlink():
                yield from _paths_excluding(entry, private)
    else:
        yield path
