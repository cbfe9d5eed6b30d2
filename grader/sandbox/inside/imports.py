"""What a child can import, and what is imported for it beforehand."""

import importlib
import pkgutil
import site
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

COMMON = "bisect collections copy dataclasses heapq itertools math random re statistics string"
SUBMODULES = {
    "numpy": "linalg random",
    "matplotlib": "pyplot backends.backend_agg",
    "sklearn": "cluster ensemble linear_model metrics model_selection naive_bayes neighbors "
    "pipeline preprocessing svm tree",
}


class KnownModules:
    """Finds top-level modules from a list made beforehand.

    A child may not list site-packages, where a wheel also puts the solutions. This way it need
    not, and a module that is not on offer is simply not found.
    """

    def __init__(self, folders: Mapping[str, str]) -> None:
        self.folders = set(folders.values())
        self.specs = {name: PathFinder.find_spec(name, [at]) for name, at in folders.items()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.specs.get(name)

    def find_distributions(self, context: Any) -> Any:
        # Some packages look up their own version as they load.
        return PathFinder.find_distributions(type(context)(name=context.name, path=self.folders))


def offer_only(modules: Mapping[str, str]) -> None:
    """Limits imports to the standard library and `modules`, which maps each to its folder."""
    standard = {each.name: at for at in sys.path for each in pkgutil.iter_modules([at])}
    sys.meta_path.append(KnownModules({**modules, **standard}))
    sys.path.clear()
    site.setquit()


def preload(modules: Iterable[str]) -> None:
    names = COMMON.split()
    for module in modules:
        names += [module, *(f"{module}.{each}" for each in SUBMODULES.get(module, "").split())]
    for name in names:
        # The learner who imports it will see the error, in their own traceback.
        with suppress(Exception):
            importlib.import_module(name)
    if "sklearn.cluster" in sys.modules:
        _fit_once()


def _fit_once() -> None:
    # Their first fit reads /proc/self/maps, which a child may not.
    from sklearn.cluster import KMeans
    from sklearn.neighbors import KNeighborsClassifier

    rows = [[0.0], [1.0], [2.0]]
    KMeans(2, n_init=1).fit(rows)
    KNeighborsClassifier(1, algorithm="brute").fit(rows, [0, 1, 1]).predict(rows)
