"""Which files a child needs: the standard library, system libraries and chosen packages."""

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

SYSTEM = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/null", "/dev/urandom")


@dataclass(frozen=True)
class InstalledPackage:
    """An installed distribution, together with all that it depends on."""

    own_modules: frozenset[str]
    modules: dict[str, str]
    """The folder that holds each top-level module."""
    paths: frozenset[str]


@cache
def installed_package(name: str) -> InstalledPackage:
    """It has no modules if it is not installed."""
    entries = {key: _entries(found) for key, found in _with_dependencies(name).items()}
    every = [entry for group in entries.values() for entry in group]
    own = entries.get(canonicalize_name(name), [])
    return InstalledPackage(
        own_modules=frozenset(filter(None, map(_module_name, own))),
        modules={module: str(entry.parent) for entry in every if (module := _module_name(entry))},
        paths=frozenset(map(str, every)),
    )


def _with_dependencies(name: str) -> dict[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    wanted = [name]
    while wanted:
        key = canonicalize_name(wanted.pop())
        # Etude's own files hold the bundled solutions.
        if key in found or key == "etude":
            continue
        if distribution := next(iter(metadata.distributions(name=key)), None):
            found[key] = distribution
            needs = map(Requirement, distribution.requires or [])
            wanted += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
    return found


def _entries(distribution: metadata.Distribution) -> list[Path]:
    """What it put directly into site-packages."""
    record = (distribution.read_text("RECORD") or "").splitlines()
    names = {line.split(",")[0].split("/")[0] for line in record}
    names = names or set((distribution.read_text("top_level.txt") or "").split())
    return [Path(str(distribution.locate_file(n))) for n in names - {"..", "__pycache__", ""}]


def _module_name(entry: Path) -> str | None:
    name = entry.name.partition(".")[0] if entry.suffix in (".py", ".so") else entry.name
    return name if name.isidentifier() else None


@cache
def python_itself() -> tuple[str, ...]:
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    standard = Path(sysconfig.get_path("stdlib", vars=base))
    roots = {standard, Path(sysconfig.get_path("platstdlib", vars=base)), *_library_folders()}
    installed = [*site.getsitepackages(), *site.getsitepackages([sys.base_prefix])]
    private = {Path(folder).resolve() for folder in installed}
    private.add(Path(__file__).resolve().parents[2])
    return (*SYSTEM, *(str(path) for root in roots for path in _except(root.resolve(), private)))


def _library_folders() -> Iterator[Path]:
    """Where the shared libraries are that extension modules link to."""
    with Path("/proc/self/maps").open() as maps:
        yield from {Path(line.split()[-1]).parent for line in maps if "/libc.so" in line}
    for folder in {Path(sys.base_prefix, "lib"), *map(Path, _library_path())}:
        yield from folder.glob("*.so*")


def _library_path() -> list[str]:
    return [each for each in os.environ.get("LD_LIBRARY_PATH", "").split(":") if each]


def _except(path: Path, private: set[Path]) -> Iterator[Path]:
    """Paths that cover this one, less what is private: Landlock can only allow."""
    if path in private or path.name in ("site-packages", "dist-packages"):
        return
    if any(path in each.parents for each in private):
        for entry in path.iterdir():
            # A rule on a link would cover whatever folder it leads to.
            if entry.is_file() or not entry.is_symlink():
                yield from _except(entry, private)
    else:
        yield path
