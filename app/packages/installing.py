"""Adds packages with their dependencies. All is fetched and checked before anything changes."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.packages.mirror import Mirror
from app.packages.model import Package, PackageError
from app.packages.precompiling import NotCompiled, precompile
from app.packages.store import Store
from app.packages.wheels import read_wheel, sha256_of

OnProgress = Callable[[Package, str, int, int | None], None]
"""Told the package, what is being done to it, and how many bytes of how many are done."""


@dataclass
class Added:
    packages: list[Package] = field(default_factory=list)
    not_compiled: dict[str, list[str]] = field(default_factory=dict)
    """The names of the packages that were left as source, by the reason why."""


def add(wanted: Sequence[str], store: Store, mirror: Mirror, on_progress: OnProgress) -> Added:
    """Each of `wanted` is a wheel's path or a name. What is named is installed afresh."""
    wheels = {Path(item): _read(Path(item)) for item in wanted if _is_path(item)}
    local = {package.name: wheel for wheel, (package, _) in wheels.items()}
    chosen = {package.name: package for package, _ in wheels.values()}
    if len(chosen) < len(wheels):
        raise PackageError("two of these wheels are of the same package; give one of them")
    names = [canonicalize_name(item) for item in wanted if not _is_path(item)]
    chosen |= {name: mirror.find(name) for name in names if name not in local}
    requested = list(chosen)
    installed = store.lock().packages
    chosen |= {p.name: p for p in _lacking(list(chosen.values()), installed | chosen, mirror)}
    for package, requirements in wheels.values():
        _check_versions(package, requirements, installed | chosen)

    added, files = Added(), {}
    data = store.folder.parents[1]
    data.mkdir(mode=0o700, parents=True, exist_ok=True)  # The database will be put here too.
    with TemporaryDirectory(prefix="adding-", dir=data) as staging:
        fetched = {
            name: Path(shutil.copy(local[name], staging))
            if name in local
            else mirror.fetch(package, Path(staging), partial(on_progress, package, "Fetching"))
            for name, package in chosen.items()
        }
        for name, file in fetched.items():
            on_progress(chosen[name], "Compiling", 0, None)
            file, package = _compiled(file, chosen[name], added)
            on_progress(package, "Ready", file.stat().st_size, file.stat().st_size)
            files[file] = package
        store.add(files, requested)
    added.packages = sorted(files.values(), key=lambda package: package.name)
    return added


def _is_path(item: str) -> bool:
    return item.lower().endswith(".whl") or Path(item).name != item


def _read(wheel: Path) -> tuple[Package, list[Requirement]]:
    if not wheel.is_file():
        raise PackageError(f"there is no file {wheel}; give a wheel's path or a package's name")
    return read_wheel(wheel)


def _lacking(waiting: list[Package], have: dict[str, Package], mirror: Mirror) -> Iterator[Package]:
    """The dependencies, direct or not, that have to come from the mirror."""
    while waiting:
        package = waiting.pop()
        for name in package.depends:
            if name not in have:
                try:
                    have[name] = mirror.find(name)
                except PackageError as error:
                    raise PackageError(f"{package.name} needs {name}, but {error}") from None
                waiting.append(have[name])
                yield have[name]


def _check_versions(package: Package, needs: list[Requirement], have: dict[str, Package]) -> None:
    for need in needs:
        found = have[canonicalize_name(need.name)]
        if not need.specifier.contains(found.version, prereleases=True):
            raise PackageError(
                f"{package.name} needs {need.name}{need.specifier}, not {found.version}; "
                f"give a wheel of {need.name} that suits it as well"
            )


def _compiled(file: Path, package: Package, added: Added) -> tuple[Path, Package]:
    if file.suffix != ".whl":  # A shared library, with no Python in it.
        return file, package
    try:
        file = precompile(file)
    except NotCompiled as reason:
        added.not_compiled.setdefault(str(reason), []).append(package.name)
        return file, package
    changes = {"file_name": file.name, "sha256": sha256_of(file), "precompiled": True}
    return file, package.model_copy(update=changes)
