import pytest

from grader.runtime.rules.violations import Rules, can_forbid, find_violation


def violation(source, forbid="", require="", entry_points=("f",), **other_files):
    files = {"main.py": source} | {f"{name}.py": text for name, text in other_files.items()}
    return find_violation(files, Rules(forbid.split(), require.split(), entry_points))


@pytest.mark.parametrize(
    ("forbid", "source", "line"),
    [
        ("sorted", "def f(xs):\n    return sorted(xs)", 2),
        ("sorted", "order = sorted", 1),
        ("sorted", "sorted = sorted", 1),
        ("sorted", "def f(xs, sorted=sorted): return sorted(xs)", 1),
        ("sorted", "if False: sorted = None\ndef f(xs): return sorted(xs)", 2),
        ("sorted", "sorted = 1\ndel sorted\ndef f(xs): return sorted(xs)", 3),
        ("sorted", "def g(): sorted = 1\ndef f(xs): return sorted(xs)", 2),
        ("sorted", "class A:\n    def sorted(self, xs): return sorted(xs)", 2),
        ("sorted", "def f(xs):\n    global sorted\n    return sorted(xs)\n    sorted = 1", 3),
        ("sorted", "ys = [sorted for sorted in [sorted]]", 1),
        ("sorted", "def f(xs):\n    [0 for sorted in ()]\n    return sorted(xs)", 3),
        ("sorted", "text = f'{sorted([])}'", 1),
        ("sorted", "ｓorted([])", 1),
        ("sorted", "from builtins import sorted as order", 1),
        ("sorted", "import builtins as b\nb.sorted([])", 2),
        ("sorted", "__import__('builtins').sorted([])", 1),
        ("sorted", "__builtins__['detros'[::-1]]", 1),
        ("sorted", "import builtins\ngetattr(builtins, 'detros'[::-1])", 2),
        ("sorted", "import builtins\nvars(builtins)[input()]", 2),
        ("sorted", "eval('sor' + 'ted')", 1),
        ("sorted", "from builtins import eval as run\nrun('1')", 2),
        ("sort", "def f(xs):\n    (xs\n     .sort())", 3),
        ("sort", "def sort(xs):\n    xs.sort()", 2),
        ("sort", "class A:\n    def sort(self): self.items.sort()", 2),
        ("sort", "getattr([], 'so' + 'rt')()", 1),
        ("sort", "name = 'sort'\ngetattr([], name)()", 1),
        ("sort", "list.__dict__['sort']([])", 1),
        ("sort", "import operator\noperator.methodcaller('sort')([])", 2),
        ("sort", "from numpy import *\nsort([])", 2),
        ("list.sort", "xs = []\nxs.sort()", 2),
        ("heapq", "import heapq as h", 1),
        ("heapq", "def f():\n    from heapq import *", 2),
        ("heapq", "h = __import__('heap' + 'q')", 1),
        ("heapq", "import importlib\nimportlib.import_module(input())", 2),
        ("heapq", "import sys\nsys.modules['heapq']", 2),
        ("heapq", "import queue\nqueue.heapq", 2),
        ("os.path", "from os import path", 1),
        ("statistics.mean", "from statistics import mean as average", 1),
        ("statistics.mean", "from statistics import *\nmean([1])", 2),
        ("statistics.mean", "import statistics as s\nt = s\nt.mean([1])", 3),
        ("numpy.linalg", "import numpy as np\nnp.linalg.inv([])", 2),
        ("max", "import numpy as np\nclass A: max = 1\nnp.max([1])", 3),
        ("while", "x = 1\nwhile x: pass", 2),
        ("for", "xs = [x for x in 'a']", 1),
        ("recursion", "x = 1\ndef f(n): return f(n - 1)", 2),
    ],
)
def test_a_forbidden_use_is_found_at_its_line(forbid, source, line):
    assert violation(source, forbid).line == line


@pytest.mark.parametrize(
    ("forbid", "source"),
    [
        ("sorted sort", "# sorted(xs)\n'''sorted'''\nprint('sort', dict(sorted=1))"),
        ("sum", "def f(xs):\n    sum = 0\n    for x in xs: sum += x\n    return sum"),
        ("sum", "sum = 0\nfor x in 'ab': sum = sum + 1\nprint(sum)"),
        ("sum", "if __name__ == '__main__':\n    sum = 0\n    print(sum)"),
        ("max", "if input(): max = 1\nelse: max = 2\nprint(max)"),
        ("max", "def f(min, max): return lambda: [max for _ in 'a']"),
        ("max", "ys = [max for max in 'ab']\nfor max in 'ab': print(max)"),
        ("sorted", "def f(xs): return sorted(xs)\ndef sorted(xs): return xs"),
        ("sort", "def sort(xs): return sort(xs[1:])"),
        ("sort", "class A:\n    def sort(self): self.sort()\na = A()\na.sort()\nA().sort()"),
        ("max", "class A:\n    def f(self, other):\n        self.max = other.max"),
        ("sorted", "def f(rows, field): return [getattr(row, field) for row in rows]"),
        ("sorted", "def eval(tree): return eval(tree[0])"),
        ("statistics.mean", "import statistics, numpy\nstatistics.median(numpy.mean([1]))"),
        ("statistics.mean", "from statistics import *\ndef mean(xs): ...\nmean([])"),
        ("sorted", "def f(:"),
    ],
)
def test_a_learners_own_names_are_not_forbidden(forbid, source):
    assert violation(source, forbid) is None


def test_every_file_is_searched_and_a_learners_own_module_may_define_the_name():
    main = "import tools\nfrom tools import sort\ntools.sort(sort([]))"
    assert violation(main, "sort", tools="def sort(xs): return xs") is None
    assert violation(main, "sort", tools="def sort(xs):\n    xs.sort()")[1:] == ("tools.py", 2)
    assert violation("import heapq", "heapq", heapq="").line == 1


def test_code_that_is_too_deep_to_read_is_refused():
    assert "too deeply" in violation("x = sorted" + ".a" * 2500, "sorted").message


@pytest.mark.parametrize(
    ("source", "is_recursive"),
    [
        ("def f(n): return n and f(n - 1)", True),
        ("def f(n): return g(n)\ndef g(n): return n and f(n - 1)", True),
        ("def f(n):\n    def go(k): return k and go(k - 1)\n    return go(n)", True),
        ("f = lambda n: n and f(n - 1)", True),
        ("def f(tree): return sum(map(f, tree))", True),
        ("def f(tree): return [f(x) for x in tree]", True),
        ("class f:\n    def insert(self, x): self.left.insert(x)", True),
        ("class f:\n    def __len__(self): return 1 + len(self.rest)", True),
        ("class f:\n    def __init__(self, n): self.rest = n and f(n - 1)", True),
        ("from tools import go as run\ndef f(n): return run(n)", True),
        ("import tools\ndef f(n): return tools.go(n)", True),
        ("def f(n): return n", False),
        ("def f(n): return n\nf(f(1))", False),
        ("def f(n): return n\ndef unused(): unused()", False),
        ("def f(n):\n    def unused(): unused()\n    return n", False),
        ("def f(n):\n    if False: f(n)\n    return n\n    f(n)", False),
        ("def f(n, f=abs): return f(n)", False),
        ("import math\ndef f(n): return math.f(n)", False),
        ("def f(n):\n    from math import f\n    return f(n)", False),
        ("def f(xs): xs.f()", False),
        ("class f(list):\n    def pop(self): super().pop()", False),
        ("class f:\n    def __init__(self): self.xs = []\n    def pop(self): self.xs.pop()", False),
    ],
)
def test_required_recursion_is_found_in_any_form_but_not_as_a_decoy(source, is_recursive):
    found = violation(source, require="recursion", tools="def go(n): return n and go(n - 1)")
    assert (found is None) == is_recursive


def test_syntax_can_be_required():
    assert violation("xs = [x for x in 'a']", require="comprehension") is None
    assert "a while loop" in violation("xs = [x for x in 'a']", require="while").message


def test_a_keyword_that_is_never_searched_for_cannot_be_forbidden():
    assert [can_forbid(x) for x in ("while", "os.path", "return", "a b")] == [1, 1, 0, 0]
