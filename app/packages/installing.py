"""Adds packages with their dependencies. Fetches and validates them all before installing any."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from app.packages.mirror import PackageMirror
from app.packages.model import Package, PackageError
from app.packages.precompiling import NotCompiled, precompile
from app.packages.store import Store
from app.packages.wheels import file_sha256, read_wheel

OnProgress = Callable[[Package, str, int, int | None], None]
"""Called with the package, the current stage, the bytes done and the total bytes."""


@dataclass
class Added:
    """The result of `add`."""

    packages: list[Package] = field(default_factory=list)
    not_compiled: dict[str, list[str]] = field(default_factory=dict)
    """The names of the packages that were left as source, by the reason."""


def add(
    wanted: Sequence[str], store: Store, mirror: PackageMirror, on_progress: OnProgress
) -> Added:
    """Installs each of `wanted`, which is a wheel's path or a package's name.

    A package in `wanted` is installed again even if it is already present.
    """
    wheels = {Path(item): _read_local_wheel(Path(item)) for item in wanted if _is_path(item)}
    local = {package.name: wheel for wheel, (package, _) in wheels.items()}
    chosen = {package.name: package for package, _ in wheels.values()}
    if len(chosen) < len(wheels):
        raise PackageError("Two of these wheels are for the same package; give only one.")
    names = [canonicalize_name(item) for item in wanted if not _is_path(item)]
    chosen |= {name: mirror.find(name) for name in names if name not in local}
    requested = list(chosen)
    installed = store.lock().packages
    chosen |= {
        p.name: p for p in _missing_dependencies(list(chosen.values()), installed | chosen, mirror)
    }
    for package, requirements in wheels.values():
        _validate_versions(package, requirements, installed | chosen)

    added, files = Added(), {}
    data = store.folder.parents[1]
    # Only the owner may read the folder, because it will hold the database too.
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="adding-", dir=data) as staging:
        fetched = {
            name: Path(shutil.copy(local[name], staging))
            if name in local
            else mirror.fetch(package, Path(staging), partial(on_progress, package, "Fetching"))
            for name, package in chosen.items()
        }
        for name, file in fetched.items():
            on_progress(chosen[name], "Compiling", 0, None)
            file, package = _try_precompile(file, chosen[name], added)
            on_progress(package, "Ready", file.stat().st_size, file.stat().st_size)
            files[file] = package
        store.add(files, requested)
    added.packages = sorted(files.values(), key=lambda package: package.name)
    return added


def _is_path(item: str) -> bool:
    return item.lower().endswith(".whl") or Path(item).name != item


def _read_local_wheel(wheel: Path) -> tuple[Package, list[Requirement]]:
    if not wheel.is_file():
        raise PackageError(f"There is no file {wheel}; give a wheel's path or a package's name.")
    return read_wheel(wheel)


def _missing_dependencies(
    pending: list[Package], available: dict[str, Package], mirror: PackageMirror
) -> Iterator[Package]:
    """Yields the direct and indirect dependencies that must come from the mirror."""
    while pending:
        package = pending.pop()
        for name in package.depends:
            if name not in available:
                try:
                    available[name] = mirror.find(name)
                except PackageError as error:
                    raise PackageError(f"{package.name} needs {name}. {error}") from None
                pending.append(available[name])
                yield available[name]


def _validate_versions(
    package: Package, requirements: list[Requirement], available: dict[str, Package]
) -> None:
    for requirement in requirements:
        found = available[canonicalize_name(requirement.name)]
        if not requirement.specifier.contains(found.version, prereleases=True):
            raise PackageError(
                f"{package.name} needs {requirement.name}{requirement.specifier}, "
                f"not {found.version}; "
                f"also give a wheel of {requirement.name} with a matching version."
            )


def _try_precompile(file: Path, package: Package, added: Added) -> tuple[Path, Package]:
    """Precompiles a wheel. If that fails, records why in `added` and returns the original."""
    if file.suffix != ".whl":  # A shared library, with no Python in it.
        return file, package
    try:
        file = precompile(file)
    except NotCompiled as reason:
        added.not_compiled.setdefault(str(reason), []).append(package.name)
        return file, package
    changes = {"file_name": file.name, "sha256": file_sha256(file), "precompiled": True}
    return file, package.model_copy(update=changes)
