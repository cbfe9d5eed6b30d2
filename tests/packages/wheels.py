"""Builds small wheels and a mirror of them, and runs `etude packages`."""

import hashlib
import json
import zipfile

from app.packages.model import platform
from tests.support.commands import etude


def write_wheel(folder, name, version="1.0", code="", requires=(), tag="py3-none-any"):
    folder.mkdir(exist_ok=True)
    stem = name.replace("-", "_")
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requires]
    wheel = folder / f"{stem}-{version}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(f"{stem.lower()}/__init__.py", code)
        archive.writestr(f"{stem}-{version}.dist-info/METADATA", "\n".join(metadata))
    return wheel


def write_lock(folder, depends):
    """Turns a folder of wheels into a mirror. `depends` maps a name to its dependencies."""
    packages = {}
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": [name.lower()],
            "depends": depends.get(name, []),
        }
    lock = {"info": platform().model_dump(), "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


def packages(data, mirror, *args):
    """Runs `etude packages`. `add` always gets a mirror, so no test contacts Pyodide's CDN."""
    options = ["--data", data, *(["--mirror", mirror] if args[0] == "add" else [])]
    return etude("packages", *args, *options)
