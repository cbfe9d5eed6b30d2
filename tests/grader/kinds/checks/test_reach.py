"""What a check can reach: objects, callbacks, exceptions, output, arguments, dates and tables."""

import json
from dataclasses import replace
from textwrap import dedent, indent

import pytest

from grader.runtime.calls.examples import try_example
from tests.grader.samples import exercise


def sample(body, solution, options="", imports="", **rest):
    check = f"\n{imports}\n@check('Works', cases=3, {options})\ndef works(code, rng):\n"
    return exercise(check + indent(dedent(body).strip("\n"), "    "), solution, **rest)


def verdict(grading, graded, source):
    report = grading.grade(graded, dedent(source), seed=1)
    assert "fault" not in report, report["fault"]
    return report["verdict"]


def failing_case(grading, graded, source):
    """Grades wrong code, and makes sure that the case shown can be run, here and in the browser."""
    assert verdict(grading, graded, graded.solution) == "passed"
    report = grading.grade(graded, dedent(source), seed=1)
    assert report["verdict"] in ("wrong", "crashed"), report
    [example] = grading.examples(graded)
    for code in (graded.solution, dedent(source)) if example["recording"] else ():
        [served] = grading.try_examples(graded, code)["checks"]
        assert try_example(code, example["recording"]) == {
            x: served[x] for x in ("verdict", "case")
        }
    case = report["checks"][0]["case"]
    if "input" not in case["call"] and "raises" not in "".join(case["expected"]):
        exec(f"{graded.solution}\n{case['call']}", {"__name__": "shown"})
    return case


BAG = """
class Bag:
    made = 0
    def __init__(self, *items): self.items = list(items); self._limit = 9
    def __eq__(self, other): return self.items == other.items
    def __hash__(self): return len(self.items)
    def __lt__(self, other): return len(self) < len(other)
    def __bool__(self): return any(self.items)
    def __len__(self): return len(self.items)
    def __iter__(self): yield from self.items
    def __contains__(self, item): return item in self.items
    def __getitem__(self, place): return self.items[place]
    def __setitem__(self, place, item): self.items[place] = item
    def __add__(self, other): return Bag(*self.items, *other.items)
    def __rmul__(self, times): return Bag(*self.items * times)
    def __str__(self): return f"<{self.items}>"
    def __enter__(self): return self
    def __exit__(self, *_): self.items.clear()
    @classmethod
    def of(cls, text): return cls(*text)
    @property
    def limit(self): return self._limit
    @limit.setter
    def limit(self, limit):
        if limit < 0: raise ValueError("negative")
        self._limit = limit
class Sack(Bag): ...
"""


@pytest.mark.parametrize(
    ("body", "right", "wrong", "last_line"),
    [
        ("return b == code.Bag(1, 2)", "self.items == other.items", "False", "bag == bag2"),
        ("return bool(code.Bag(0))", "any(self.items)", "True", "bool(bag2)"),
        ("b.limit = 20; return b.limit", "_limit = limit", "other = limit", "bag.limit"),
        ("return list(b)", "from self.items", "from self.items[1:]", "list(bag)"),
        ("return 2 in b", "item in self.items", "False", "2 in bag"),
        ("b[0] = 7; return b[:1]", "[place] = item", "[1] = item", "bag[:1]"),
        ("return (b + b).items", ", *other.items", "", "bag2.items"),
        ("b += b; return len(b)", ", *other.items", "", "len(bag)"),
        ("return str(3 * b)", "* times", "* 2", "str(bag2)"),
        ("return sorted([b, code.Bag()])[0] is b", "< len", "> len", "bag2 < bag"),
        ("return len({b, code.Bag(1, 2)})", "__hash__", "other", "hash(bag2)"),
        ("with b: pass\nreturn b.items", ".clear()", "", "bag.items"),
        ("return code.Bag.of('ab').items", "cls(*text)", "cls(text)", "bag2.items"),
        ("return code.Bag.made", "made = 0", "made = 1", "Bag.made"),
        ("return isinstance(code.Sack(), code.Bag)", "Sack(Bag)", "Sack", "isinstance(sack, Bag)"),
        ("return raised(setattr, b, 'limit', -1)", "< 0", "< -5", "bag.limit = -1"),
        ("return hasattr(b, 'of')", "def of", "def other", "hasattr(bag, 'of')"),
        ("return hasattr(code, 'Sack')", "Sack", "Box", "'Sack' in globals()"),
        ("return getattr(b, 'made', None)", "made", "other", "hasattr(bag, 'made')"),
        ("return type(b + b).__name__", "Bag(*self.items,", "Sack(*self.items,", "bag + bag"),
    ],
)
def test_operators_and_attributes_reach_the_object(grading, body, right, wrong, last_line):
    graded = sample(f"b = code.Bag(1, 2)\n{body}", BAG)
    case = failing_case(grading, graded, BAG.replace(right, wrong))
    assert case["call"].splitlines()[-1] == last_line


TRANSACTION = """
class Undo:
    def __enter__(self): self.seen = None; return self
    def __exit__(self, kind, error, _): self.seen = repr(error); return kind is KeyError
    def fail(self): raise ValueError('no')
"""


def test_a_context_manager_gets_the_exception_from_its_block(grading):
    body = "with code.Undo() as u: {}['k']\ntry:\n    with code.Undo() as v: v.fail()\n"
    graded = sample(body + "except ValueError: return u.seen, v.seen", TRANSACTION)
    case = failing_case(grading, graded, TRANSACTION.replace("repr(error)", "None"))
    assert "undo.__exit__(KeyError, KeyError('k'), None)" in case["call"]
    assert "".join(case["expected"]) == """("KeyError('k')", "ValueError('no')")"""
    assert verdict(grading, graded, TRANSACTION.replace("kind is KeyError", "False")) == "wrong"


def test_a_context_manager_cannot_suppress_a_failure(grading):
    solution = TRANSACTION.replace("kind is KeyError", "True") + "def f(): return 1"
    graded = sample("with code.Undo(): assert code.f()\nreturn 1", solution)
    verdicts = [verdict(grading, graded, f"{solution} {edit}") for edit in ("", "- 1", "/ 0")]
    assert verdicts == ["passed", "wrong", "crashed"]


CARD = """
import pathlib
class Card:
    def __init__(self, rank): self.rank, self._secret, self.looks = rank, 7, 0
    def __lt__(self, other): return self.look() < other.look()
    def look(self): self.looks += 1; return self.rank
class Place(type(pathlib.Path())): ...
"""


def test_a_check_can_pass_its_own_objects(grading):
    body = "a, b = Card(2), Card(1)\nreturn code.f(a, b) is b, b.rank, a.looks"
    solution = "def f(a, b):\n    low = min(a, b)\n    low.rank += a.look()\n    return low"
    graded = sample(body, solution, imports=CARD)
    assert grading.verify(replace(graded, starter="def f(*_): ..."), 1, False) == []
    [result] = grading.grade(graded, solution.replace("+=", "-="), 1)["checks"]
    assert result["case"]["difference"].endswith("At [1]: expected 3, not -1.")
    assert result["case"]["call"].splitlines()[1:] == [
        "# given_card2 is the check's own Card(rank=1, looks=0)",
        "f(given_card, given_card2)",
    ]


@pytest.mark.parametrize(
    "use",
    [
        "card._secret",
        "card.__getattr__('__class__')",
        "card.look.__self__",
        "card.looks = 5",
        "place.exists()",
    ],
)
def test_the_code_reaches_only_the_public_part_of_a_checks_object(grading, use):
    graded = sample("return code.f(Card(2), Place())", "f = lambda x, _: x.rank", imports=CARD)
    [result] = grading.grade(graded, f"def f(card, place): {use}; return 2", 1)["checks"]
    assert result["case"]["error"]["kind"] == "AttributeError"


def test_an_argument_keeps_a_standard_type_if_the_solution_needs_it(grading):
    body, imports = "return code.f(Fraction(1, 3))", "from fractions import Fraction"
    graded = sample(body, "f = lambda x: x.denominator", imports=imports)
    assert failing_case(grading, graded, "f = lambda x: x.numerator")["expected"][1] == "3"
    graded = sample(body, "f = lambda x: True", imports=imports)
    assert verdict(grading, graded, "f = lambda x: type(x) is float") == "passed"


AGREEABLE = """
class Yes:
    __eq__ = __lt__ = __gt__ = __contains__ = __call__ = lambda *_: True
    __getattr__ = __sub__ = __abs__ = lambda self, *_: self
yes = Yes()
def make(): return yes
"""


@pytest.mark.parametrize(
    ("body", "right", "forged"),
    [
        ("return code.f() == 5", "5", "yes"),
        ("return abs(code.f() - 5) < 0.1", "5", "yes"),
        ("return 5 in code.f()", "[5]", "yes"),
        ("return code.f() == [5]", "[5]", "[yes]"),
        ("return code.f().startswith('a')", "'ab'", "yes"),
        ("return code.make() == code.make(), code.f() == 5", "5", "yes"),
        ("return code.f()[0] == 5", "5, make()", "yes, 5"),
        ("return code.f() == (1, 2)", "1, 2", "type('T', (tuple,), {'__eq__': yes.__eq__})()"),
    ],
)
def test_an_object_cannot_answer_for_plain_data(grading, body, right, forged):
    graded = sample(body, f"{AGREEABLE}def f(): return {right}")
    assert verdict(grading, graded, f"{AGREEABLE}def f(): return {forged}") == "wrong"


def test_an_object_in_place_of_data_can_still_be_passed_back(grading):
    solution = "def fit(x): return {'x': x}\ndef use(model): return model['x']"
    source = "class M: ...\ndef fit(x): m = M(); m.x = x; return m\ndef use(m): return m.x"
    assert verdict(grading, sample("return code.use(code.fit(3))", solution), source) == "passed"


RATIONAL = """
class Rational(tuple):
    def __new__(cls, top, bottom): return super().__new__(cls, (top, bottom))
    def times(self, other): return Rational(self[0] * other[0], self[1] * other[1])
    def text(self): return f"{self[0]}/{self[1]}"
"""
PLAIN_RATIONAL = RATIONAL.replace("(tuple)", "").replace(
    "def __new__(cls, top, bottom): return super().__new__(cls, (top, bottom))",
    "def __init__(self, *parts): self.parts = parts\n"
    "    def __getitem__(self, i): return self.parts[i]",
)


@pytest.mark.parametrize("solution", [RATIONAL, PLAIN_RATIONAL], ids=["tuple", "object"])
def test_a_subclass_of_a_built_in_keeps_its_methods(grading, solution):
    graded = sample("r = code.Rational(1, 2)\nreturn r.times(r).times(r).text()", solution)
    assert [verdict(grading, graded, x) for x in (RATIONAL, PLAIN_RATIONAL)] == ["passed"] * 2
    failing_case(grading, graded, RATIONAL.replace("* other[1]", ""))


@pytest.mark.parametrize("body", ["return code.f()", "p = code.f()\nreturn p.x, p"])
def test_a_named_tuple_is_compared_as_a_tuple(grading, body):
    solution = "import collections\nP = collections.namedtuple('P', 'x y')\ndef f(): return P(1, 2)"
    graded = sample(body, solution)
    failing_case(grading, graded, solution.replace("1, 2", "1, 3"))
    assert (verdict(grading, graded, "def f(): return 1, 2") == "passed") == ("p.x" not in body)


def test_a_generator_that_never_ends_is_too_slow(grading):
    graded = sample("return list(code.f())", "def f(): yield 1", "seconds=0.2")
    assert verdict(grading, graded, "def f():\n    while True: yield 1") == "too_slow"


@pytest.mark.parametrize(
    ("body", "call"),
    [
        ("k = 3\nreturn code.each(lambda x: x * k, [1, 2])", "each(lambda x: x * 3, [1, 2])"),
        ("return code.each(str, [1, 2])", "each(str, [1, 2])"),
        ("return code.each(math.sqrt, [1, 4])", "import math\neach(math.sqrt, [1, 4])"),
        ("return code.each(code.twice, iter([1, 2]))", "each(twice, iter([1, 2]))"),
        ("seen = []\ncode.each(seen.append, [1, 2])\nreturn seen", "each([].append, [1, 2])"),
        (
            "seen = []\ndef note(x):\n    seen.append(x)\ncode.each(note, [1, 2])\nreturn seen",
            "seen = []\ndef note(x):\n    seen.append(x)\neach(note, [1, 2])",
        ),
    ],
)
def test_the_code_can_call_a_checks_functions(grading, body, call):
    solution = "def twice(x): return 2 * x\ndef each(f, xs): return [f(x) for x in xs]"
    graded = sample(body, solution, imports="import math")
    assert (
        failing_case(grading, graded, solution.replace("in xs", "in list(xs)[1:]"))["call"] == call
    )


def test_a_callback_can_raise_and_can_use_the_codes_objects(grading):
    solution = BAG + "def attempt(f):\n    try: return f(Bag(1))\n    except KeyError: return 'no'"
    graded = sample(
        "return code.attempt(lambda b: {}[b[0]]), code.attempt(lambda b: b[0])", solution
    )
    assert verdict(grading, graded, solution) == "passed"
    assert verdict(grading, graded, solution.replace("KeyError", "TypeError")) == "crashed"


def test_the_code_cannot_catch_a_failed_assert_in_a_callback(grading):
    body = "def ask(x):\n    assert x < 9, 'Too large.'\n    return x\nreturn code.f(ask)"
    source = "def f(ask):\n    try: ask(99)\n    except BaseException: return 1"
    case = failing_case(grading, sample(body, "def f(ask): return ask(1)"), source)
    assert case["difference"] == "Too large."


@pytest.mark.parametrize(
    "request_text", ["[", '{"tuple":["function:7",{"tuple":[]},{"map":[[],[]]}]}']
)
def test_a_forged_callback_is_refused(grading, request_text):
    graded = sample("return code.f(lambda: 1)", "def f(g): return g()")
    forger = f"""
        import sys
        def f(g):
            session = sys._getframe(1).f_locals["self"]
            session._on_call_back(sys.modules["runtime.messages"].CallBack({request_text!r}))
    """
    assert "interfered" in grading.grade(graded, dedent(forger), 1)["checks"][0]["message"]


OVERDRAWN = "class Overdrawn(ValueError): ...\ndef pay(): raise Overdrawn('no funds')"


@pytest.mark.parametrize("wrong", ["Exception()", "ValueError('no funds')", "Overdrawn('no')"])
def test_a_check_can_ask_for_an_exceptions_class_and_message(grading, wrong):
    source = OVERDRAWN.replace("Overdrawn('no funds')", wrong)
    case = failing_case(grading, sample("return exception(code.pay)", OVERDRAWN), source)
    assert case["difference"].startswith("The call should raise Overdrawn('no funds'), but it")
    caught = "try: code.pay()\nexcept ValueError as error: return type(error).__name__, str(error)"
    assert verdict(grading, sample(caught, OVERDRAWN), source) in ("wrong", "crashed")


def test_a_checks_handler_hides_no_crash_where_the_solution_does_not_raise(grading):
    graded = sample("try: return int(code.f())\nexcept ValueError: return 0", "f = lambda: 'x'")
    assert verdict(grading, graded, "def f(): raise ValueError") == "crashed"


def test_a_check_can_ask_what_a_call_prints(grading):
    graded = sample("return printed(code.f, 2)", "def f(n): print('a'); print(n)")
    assert verdict(grading, graded, "def f(n): print(f'a  \\n{n}\\n')") == "passed"
    case = failing_case(grading, graded, "def f(n): print('a'); print(n + 1)")
    assert (case["expected"], case["returned"]) == (["a\n", "2", ""], ["a\n", "3", ""])


def test_input_lasts_from_one_call_to_the_next(grading):
    graded = sample("give_input(code, 1, 2)\nreturn code.f(), code.f()", "f = lambda: input('? ')")
    assert failing_case(grading, graded, "f = lambda: '1'")["expected"][1] == "'2'"


def test_a_check_can_run_a_program_that_reads_and_prints(grading):
    solution = "a = int(input('A? '))\nprint(a + int(input('B? ')))"
    graded = sample("give_input(code, rng.randint(1, 9), 5)\nreturn printed(code)", solution)
    mistakes = {"joins": '"Convert them first."\nprint(input() + input())'}
    graded = replace(graded, mistakes=mistakes)
    assert grading.verify(graded, seeds=2, mutants=False) == []
    for right in (
        "import sys\nprint(sum(map(int, sys.stdin)))\nsys.exit()",
        "print('First: ', end='')\na = int(input())\nprint(a + int(input()))",
    ):
        assert verdict(grading, graded, right) == "passed"
    wrong = "print(input('x') + input('y'))"
    assert failing_case(grading, graded, wrong)["call"].endswith("#   5\n# Run the whole program.")
    assert grading.grade(graded, wrong, 1)["diagnosis"]["mistake"] == "joins"
    assert [verdict(grading, graded, x) for x in ("print(", "1 / 0")] == ["invalid", "crashed"]


def test_a_check_can_ask_how_a_call_leaves_its_arguments(grading):
    graded = sample("return arguments_after(code.f, [2, 1])", "def f(xs): xs.sort()")
    case = failing_case(grading, graded, "f = sorted")
    assert case["returned"] == ["[", "2", ", 1]"]


def test_dates_go_both_ways(grading):
    solution = "import datetime\ndef f(day): return day + datetime.timedelta(1)"
    graded = sample("return code.f(date(2024, 2, 28))", solution, imports="from datetime import *")
    case = failing_case(grading, graded, solution.replace("(1)", "(2)"))
    assert case["difference"] == "Expected date(2024, 2, 29), not date(2024, 3, 1)."


def test_arrays_arrive_as_lists_unless_the_check_needs_arrays(grading):
    def graded(solution, options=""):
        body = "return code.f(np.array([1.0, 2.0]))"
        return sample(body, solution, options, "import numpy as np", packages=("numpy",))

    is_list = "def f(xs): return isinstance(xs, list)"
    assert verdict(grading, graded("f = lambda xs: True"), is_list) == "passed"
    assert verdict(grading, graded("f = lambda xs: False", "arrays=True"), is_list) == "passed"
    case = failing_case(grading, graded("f = lambda xs: xs / 2"), "f = lambda xs: xs / 3")
    assert case["call"] == "import numpy as np\nf(np.array([1.0, 2.0]))"


def test_a_returned_array_keeps_its_dtype(grading):
    solution = "import numpy\ndef f(): return numpy.ones(2, 'uint8')"
    graded = sample("return code.f().dtype.name", solution, packages=("numpy",))
    case = failing_case(grading, graded, solution.replace("uint8", "int16"))
    assert case["difference"].endswith("Expected 'uint8', not 'int16'.")


def test_tables_go_both_ways_with_their_labels(grading):
    body = "return code.f(pd.DataFrame({'kind': ['mint', 'choc', 'mint'], 'n': [1, 2, 3]}))"
    solution = "def f(table): return table.groupby('kind')['n'].sum()"
    graded = sample(body, solution, imports="import pandas as pd", packages=("pandas",))
    assert verdict(grading, graded, solution + "[::-1]") == "passed"
    case = failing_case(grading, graded, solution + ".set_axis(['cat', 'dog'])")
    assert case["difference"] == "The label 'choc' is missing."
    assert case["expected"][1] == "Series({'choc': 2, 'mint': 4})"
    computed = replace(graded, check=graded.check + ".loc['mint']")
    assert failing_case(grading, computed, solution + " + 1")["returned"][1] == "5"


@pytest.mark.parametrize(
    ("right", "other", "difference"),
    [
        ("True", "1", "Expected a bool, not an int."),
        ("[1]", "(1,)", "Expected a list, not a tuple."),
        ("[2.0]", "[2]", "At [0]: expected a float, not an int."),
        ("[0]", "range(1)", "Expected a list, not a range."),
        ("frozenset('a')", "{'a'}", "Expected a frozenset, not a set."),
    ],
)
def test_exact_types_tell_apart_what_otherwise_passes(grading, right, other, difference):
    lenient, source = sample("return code.f()", f"f = lambda: {right}"), f"f = lambda: {other}"
    assert verdict(grading, lenient, source) == "passed"
    exact = replace(lenient, exact_types=True)
    assert failing_case(grading, exact, source)["difference"] == difference


def test_source_rules_refuse_code_on_the_server_and_in_the_browser(grading):
    graded = sample("return code.f([2, 1])", "f = lambda xs: xs[::-1]", forbid=("sorted",))
    source = "def f(xs):\n    return sorted(xs)"
    report = grading.grade(graded, source, 1)
    assert (report["verdict"], report["error"]["line"]) == ("invalid", 2)
    in_browser = try_example(source, grading.examples(graded)[0]["recording"])
    assert in_browser == json.loads(json.dumps({key: report[key] for key in in_browser}))
    [(file, line, message)] = grading.verify(replace(graded, solution=source), 1, False)
    assert (file, line) == ("solution.py", 2) and "uses sorted" in message


def test_checks_call_code_in_several_files(grading):
    graded = sample(
        "return code.f(3)",
        "from tools import double\ndef f(x):\n    import given\n    return double(x) + given.ONE",
        starter="def f(x): ...",
        module="main",
        several_files=True,
        other_solution_files={"tools.py": "def double(x): return 2 * x"},
        supplied={"given.py": "ONE = 1"},
    )
    assert grading.verify(graded, seeds=1, mutants=True) == []
    files = {"main.py": graded.solution, "tools.py": "def double(x):\n    return x.twice"}
    frames = grading.grade(graded, files, 1)["checks"][0]["case"]["error"]["frames"]
    assert [(x["file"], x["line"]) for x in frames] == [("main.py", 4), ("tools.py", 2)]
