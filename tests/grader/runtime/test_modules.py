import importlib
import sys

from grader.runtime.modules import install_modules


def test_files_import_each_other_from_memory_until_uninstalled():
    files = {"zoo/__init__.py": "from .owls import N", "zoo/owls.py": "from aviary.a import N"}
    importer = install_modules(files | {"aviary/a.py": "N = __file__"})
    try:
        assert importlib.import_module("zoo").N == "aviary/a.py"
    finally:
        importer.uninstall()
    assert not {"zoo", "zoo.owls", "aviary", "aviary.a"} & sys.modules.keys()
