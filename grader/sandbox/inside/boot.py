"""Started by file path, as `boot.py SETTINGS DESCRIPTOR`, so that nothing else of Etude loads."""

import importlib
import importlib.util
import json
import os
import sys


def load_package(folder: str) -> str:
    """Imports a folder as a top-level package, and returns its name."""
    name = os.path.basename(folder)
    spec = importlib.util.spec_from_file_location(name, os.path.join(folder, "__init__.py"))
    assert spec and spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return name


if __name__ == "__main__":
    settings = json.loads(sys.argv.pop(1))
    inside = load_package(os.path.dirname(__file__))
    guest = importlib.import_module(f"{load_package(settings['guest'])}.entry.sandbox")
    importlib.import_module(f"{inside}.server").main(settings, int(sys.argv.pop(1)), guest.serve)
