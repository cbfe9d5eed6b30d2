"""Limits what a child can import, and preloads modules so that a child starts quickly."""

import importlib
import pkgutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

COMMON_MODULES = (
    "bisect collections copy dataclasses heapq itertools math random re statistics string"
)
SUBMODULES = {
    "numpy": "linalg random",
    "matplotlib": "pyplot backends.backend_agg",
    "sklearn": "cluster ensemble linear_model metrics model_selection naive_bayes neighbors "
    "pipeline preprocessing svm tree",
}


class AllowedModuleFinder:
    """An import finder for a fixed list of top-level modules.

    A child may not list site-packages, because installing Etude puts the solutions there. With this
    finder it does not need to, and a module that is not allowed is simply not found.
    """

    def __init__(self, folders: Mapping[str, str]) -> None:
        self.folders = set(folders.values())
        self.specs = {
            name: PathFinder.find_spec(name, [folder]) for name, folder in folders.items()
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.specs.get(name)

    def find_distributions(self, context: Any) -> Any:
        # Some packages look up their own version as they load.
        return PathFinder.find_distributions(type(context)(name=context.name, path=self.folders))


def restrict_imports(modules: Mapping[str, str]) -> None:
    """Limit imports to the standard library and `modules`, which maps each name to its folder."""
    stdlib = {each.name: folder for folder in sys.path for each in pkgutil.iter_modules([folder])}
    sys.meta_path.append(AllowedModuleFinder({**modules, **stdlib}))
    sys.path.clear()


def preload(modules: Iterable[str]) -> None:
    names = COMMON_MODULES.split()
    for module in modules:
        names += [module, *(f"{module}.{each}" for each in SUBMODULES.get(module, "").split())]
    for name in names:
        # A learner who imports the module will see the error in their own traceback.
        with suppress(Exception):
            importlib.import_module(name)
    if "sklearn.cluster" in sys.modules:
        _warm_up_sklearn()
    if "matplotlib.font_manager" in sys.modules:
        _forget_system_fonts()


def _forget_system_fonts() -> None:
    """Leave matplotlib only its own fonts. A child cannot read the machine's."""
    own = sys.modules["matplotlib"].get_data_path()
    manager = sys.modules["matplotlib.font_manager"].fontManager
    manager.ttflist = [font for font in manager.ttflist if font.fname.startswith(own)]
    manager.afmlist = [font for font in manager.afmlist if font.fname.startswith(own)]


def _warm_up_sklearn() -> None:
    # The first fit of these models reads /proc/self/maps, which a child is not allowed to read.
    from sklearn.cluster import KMeans
    from sklearn.neighbors import KNeighborsClassifier

    rows = [[0.0], [1.0], [2.0]]
    KMeans(2, n_init=1).fit(rows)
    KNeighborsClassifier(1, algorithm="brute").fit(rows, [0, 1, 1]).predict(rows)
