"""A search for a class's name finds exactly one definition."""

import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_classes_share_a_name():
    files_by_name = defaultdict(list)
    for file in [*ROOT.glob("app/**/*.py"), *ROOT.glob("grader/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                files_by_name[node.name].append(str(file.relative_to(ROOT)))
    assert {"Course", "SubmissionProcess"} <= files_by_name.keys()
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
