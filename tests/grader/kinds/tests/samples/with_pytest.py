"""Ordinary pytest tests of `toolbox`. Each passes under plain pytest too."""

import asyncio
import copy
import dataclasses
import datetime
import enum
import importlib
import inspect
import io
import json
import logging
import math
import operator
import random
import runpy
import sys
import types
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from unittest import mock

import pytest
import toolbox
from toolbox import Account, Colour, Level, Money, Overdrawn, Pair, Point

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def shared():
    return Account([5])


@pytest.fixture(params=[0, 7])
def account(request):
    account = Account([request.param])
    yield account
    assert account.balance >= 0


@pytest.mark.parametrize(
    "value", [None, True, 10**30, b"a", (1, [2]), {1: {2}}, Decimal("1.5"), datetime.date.min, int]
)
def test_values_keep_their_types(value):
    result = toolbox.identity(value)
    assert result == value and type(result) is type(value)


@pytest.mark.parametrize("colour", list(Colour))
def test_parameters_from_the_code(colour):
    assert Colour(colour.value) is colour is Colour[colour.name]


def test_fixtures(account, shared, greeting):
    assert account.add(1).add(2) is account
    assert shared.balance == 5 and greeting == "hello"


def test_approx():
    assert toolbox.hypotenuse(1, b=1) == pytest.approx(math.sqrt(2))
    assert toolbox.identity({"a": 0.1 + 0.2}) == pytest.approx({"a": 0.3})
    assert Pair(0.1 + 0.2, 1) == pytest.approx((0.3, 1))


def test_changed_arguments():
    first = [2, 1]
    rows = [first, [4, 3]]
    assert toolbox.sort_rows(rows) is None
    assert rows == [[1, 2], [3, 4]] and rows[0] is first
    assert toolbox.identity(rows) is rows


def test_a_list_is_shared_across_calls():
    history = [1]
    account = Account(history)
    account.add(2)
    history.append(3)
    assert history == [1, 2, 3] and account.balance == 6 and account.history is history
    other = Account()
    other.history.append(4)
    assert other.balance == 4


def test_cycles_and_depth():
    loop = []
    loop.append(loop)
    assert toolbox.identity(loop)[0] is loop
    nested = None
    for i in range(500):
        nested = (i, nested)
    assert toolbox.identity(nested) == nested


def test_collections():
    groups, counts = toolbox.group(["a", "bb", "a"])
    assert isinstance(groups, defaultdict) and groups[9] == []
    assert counts == Counter(a=2, bb=1) and counts.most_common(1) == [("a", 2)]


def test_exceptions_of_the_code():
    with pytest.raises(toolbox.BankError, match="short by 3") as caught:
        Account().add(-3)
    assert caught.type is Overdrawn and caught.value.amount == 3
    assert isinstance(caught.value, ValueError) and caught.value.args == ("short by 3",)


def test_cause():
    with pytest.raises(Overdrawn) as caught:
        toolbox.parse("{")
    assert isinstance(caught.value.__cause__, json.JSONDecodeError)
    assert caught.value.__cause__.pos == 1


def test_builtin_exceptions():
    with pytest.raises(FileNotFoundError) as caught:
        toolbox.fail("file")
    assert (caught.value.errno, caught.value.filename) == (2, "a.txt")
    with pytest.raises(SystemExit) as caught:
        toolbox.fail("exit")
    assert caught.value.code == 3
    with pytest.RaisesGroup(KeyError, Overdrawn):
        toolbox.fail("group")
    with pytest.raises(StopIteration):
        toolbox.fail("stop")


def test_an_exception_of_the_test_passes_through():
    class Boom(Exception):
        pass

    for error in (Boom(), KeyboardInterrupt()):
        with pytest.raises(type(error)) as caught:
            toolbox.apply(mock.Mock(side_effect=error))
        assert caught.value is error


def test_warnings_and_logs(caplog):
    with pytest.warns(toolbox.Outdated, match="use new"):
        toolbox.old()
    assert caplog.record_tuples == [("toolbox", logging.WARNING, "called old")]
    with caplog.at_level(logging.DEBUG):
        toolbox.old()
    assert "detail" in caplog.text


@pytest.mark.filterwarnings("error")
def test_a_warning_as_an_error():
    with pytest.raises(DeprecationWarning):
        toolbox.old()


def test_input_and_output(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    toolbox.greet()
    assert capsys.readouterr() == ("Hello, Ada!\n", "done\n")


def test_standard_input(monkeypatch, capfd):
    monkeypatch.setattr(sys, "stdin", io.StringIO("Bo\n1\n2\n"))
    toolbox.greet()
    assert capfd.readouterr().out == "Name? Hello, Bo!\n"
    assert toolbox.sum_input() == 3


def test_patched_print():
    with mock.patch("builtins.input", side_effect=["Cy"]), mock.patch("builtins.print") as printed:
        toolbox.greet()
    printed.assert_any_call("Hello, Cy!")


def test_patched_libraries(monkeypatch):
    with mock.patch("random.randint", return_value=4) as randint:
        assert toolbox.roll() == 4
    randint.assert_called_once_with(1, 10**6)
    with mock.patch("toolbox.random.randint", return_value=5):
        assert toolbox.roll() == 5
    assert toolbox.roll() != toolbox.roll()
    monkeypatch.setattr("time.time", lambda: 8.0)
    with mock.patch("time.sleep"), mock.patch.object(Path, "exists", return_value=True):
        assert toolbox.nap() == 8.0 and toolbox.exists("nowhere")
    assert not toolbox.exists("nowhere")


def test_patched_date():
    with mock.patch("toolbox.datetime") as fake:
        fake.date.today.return_value = datetime.date(2001, 2, 3)
        assert toolbox.today() == datetime.date(2001, 2, 3)

    class Frozen(datetime.date):
        @classmethod
        def today(cls):
            return cls(2002, 3, 4)

    with mock.patch("datetime.date", Frozen):
        assert toolbox.today().year == 2002


def test_patched_module(monkeypatch):
    with mock.patch("toolbox.identity", return_value=1), mock.patch.dict(toolbox.SETTINGS, rate=3):
        assert toolbox.scaled(100) == 3
    monkeypatch.setattr(toolbox, "LIMIT", 1000)
    assert toolbox.scaled(100) == 200
    with mock.patch.object(toolbox, "identity", autospec=True, side_effect=abs) as spy:
        assert toolbox.scaled(-1) == 2
    spy.assert_called_once_with(-1)


def test_patched_class(monkeypatch):
    with mock.patch.object(Account, "balance", new_callable=mock.PropertyMock, return_value=9):
        assert Account().add(-9).history == [-9]
    monkeypatch.setattr(Account, "currency", lambda self: f"GBP {self.balance}")
    assert Account([1]).currency() == "GBP 1"
    monkeypatch.undo()
    assert Account.currency() == Account().currency() == "EUR"
    assert mock.create_autospec(Account, instance=True).add(1)


def test_seeds():
    random.seed(3)
    expected = random.randint(1, 10**6)
    random.seed(3)
    assert toolbox.roll() == expected


def test_surroundings(monkeypatch, tmp_path):
    monkeypatch.setenv("MODE", "quiet")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["toolbox", "-v"])
    assert toolbox.surroundings() == ("quiet", tmp_path, ["-v"])


def test_files(tmp_path, tmp_path_factory, tmpdir):
    (tmp_path / "in.csv").write_text("a,b\n")
    assert toolbox.read_rows(tmp_path / "in.csv") == [["a", "b"]]
    for folder in (tmp_path, tmp_path_factory.mktemp("more"), tmpdir):
        assert Path(toolbox.save(folder / "out.json", [1])).read_text() == "[1]"
    with mock.patch("builtins.open", mock.mock_open(read_data="c,d\n")):
        assert toolbox.read_rows("none.csv") == [["c", "d"]]


def test_data_files():
    expected = json.loads((HERE / "answer.json").read_text())
    assert toolbox.read_rows(HERE / "data" / "rows.csv") == expected


def test_callbacks():
    assert toolbox.apply(sorted, ["b", "A"], key=str.lower) == ["A", "b"]
    assert toolbox.apply(lambda x, *, y: x + y, 1, y=2) == 3
    assert toolbox.identity(operator.add) is operator.add
    assert toolbox.apply(list, (n * n for n in range(3))) == [0, 1, 4]
    assert toolbox.apply(callable, print) and not toolbox.apply(callable, object())
    assert toolbox.outline(lambda a, *b, c=1: 0) == (["a", "b", "c"], False)


def test_a_decorator_and_recursion():
    @toolbox.memoize
    def fib(n):
        """Fibonacci."""
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert fib(300) % 1000 == 600
    assert (fib.__name__, fib.__doc__, fib.calls) == ("fib", "Fibonacci.", 599)


def test_generators():
    numbers = toolbox.countdown(3)
    assert inspect.isgenerator(numbers) and isinstance(numbers, Iterator)
    assert type(numbers) == types.GeneratorType  # noqa: E721
    assert next(numbers) == 3 and list(numbers) == [2, 1]
    totals = toolbox.totals()
    assert [totals.send(2), totals.send(3), totals.throw(ValueError)] == [2, 5, 0]


def test_coroutines():
    async def main():
        log = []
        await asyncio.gather(toolbox.later("slow", log, 0.2), toolbox.later("quick", log))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(toolbox.later(0, seconds=60), 0.01)
        return log, [n async for n in toolbox.ticks(2)]

    async def double(n):
        await asyncio.sleep(0.001)
        return 2 * n

    assert asyncio.run(main()) == (["quick", "slow"], [0, 1])
    assert asyncio.run(toolbox.fetch_all(double, [1, 2])) == [2, 4]
    assert asyncio.run(toolbox.fetch_all(mock.AsyncMock(return_value=1), "ab")) == [1, 1]
    assert inspect.iscoroutinefunction(toolbox.later) and toolbox.outline(double)[1]


def test_operators():
    assert Money(1) + Money(2) == Money(3) == 3 and Money(1) != Money(2)
    assert sum([Money(1), Money(2)]) > Money(2) >= 2 and -Money(1) < 0
    assert not Money(0) and float(Money(50)) == 0.5 and f"{Money(5):.2f}" == "0.05"
    assert len({Money(1), Money(1)}) == 1 and eval(repr(Money(4))) == Money(4)


def test_context_managers():
    with Account([1]) as account:
        account.add(1).add(-5)
    assert account.balance == 1
    log = []
    with pytest.raises(KeyError), toolbox.tagged(log) as depth:
        raise KeyError
    assert (log, depth) == (["in", "out"], 1)


def test_dataclasses():
    assert Point(1) == Point(1, 0) != (1, 0) and sorted([Point(2), Point(1)])[0].x == 1
    assert dataclasses.asdict(toolbox.Route([Point(1)])) == {"stops": [{"x": 1, "y": 0}]}
    assert dataclasses.replace(Point(1), y=2) == Point(1, 2)
    assert toolbox.apply(set, [Point(1), Point(1), Point(2)]) == {Point(1), Point(2)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Point(1).x = 2


def test_enums():
    assert issubclass(Colour, enum.Enum) and len(Colour) == 2 and Colour.RED in Colour
    assert str(Colour.RED) == "Colour.RED" and Colour.RED != 1
    assert Level.LOW == 1 and Level.LOW < Level.HIGH and "ab"[Level.LOW] == "b"
    assert toolbox.apply(dict.fromkeys, Colour)[Colour.BLUE] is None
    local = enum.Enum("Local", "A B")
    assert toolbox.apply(list, local) == [local.A, local.B]


def test_subclasses_of_builtins():
    pair = Pair(1, [2])
    assert pair == (1, [2]) and pair.left == 1 and pair._asdict() == {"left": 1, "right": [2]}
    assert isinstance(pair, tuple) and Pair(1, 2) in {(1, 2)}
    stack = toolbox.Stack([1])
    stack.push(2)
    stack += [3]
    assert stack == [1, 2, 3] and 2 in stack and stack[-1] == 3 and isinstance(stack, list)
    tally = toolbox.Tally()
    tally["a"] += 1
    assert tally == {"a": 1} == dict(tally) and json.dumps(tally) == '{"a": 1}'
    match Point(1, 2):
        case Point(x, y=2):
            assert x == 1
        case _:
            pytest.fail("no match")


def test_classes():
    before = Account.opened
    account = Account.holding(3)
    assert type(account) is Account and Account.opened == before + 1
    assert vars(account) == {"history": [3], "_pin": 1234} and not hasattr(account, "absent")
    assert isinstance(Account.balance, property) and "add" in vars(Account)
    with pytest.raises(AttributeError):
        account.balance = 1
    deck = toolbox.Deck[str]("abc")
    assert isinstance(deck, Sequence) and "b" in deck and deck.index("c") == 2
    assert not isinstance(toolbox.Route(), Hashable) and not callable(account)


def test_introspection():
    assert inspect.isfunction(toolbox.identity) and toolbox.identity.__doc__.startswith("Returns")
    assert str(inspect.signature(toolbox.hypotenuse)) == "(a: float, b: float = 4) -> float"
    assert "sqrt(" in inspect.getsource(toolbox.hypotenuse)
    assert inspect.isabstract(toolbox.Shape) and inspect.isclass(Account)


def test_copies():
    account = Account([1])
    shallow, deep = copy.copy(account), copy.deepcopy([account])[0]
    account.add(1)
    assert (shallow.balance, deep.balance) == (2, 1)


def test_the_test_subclasses_the_code():
    class Square(toolbox.Shape):
        sides = 4

        def __init__(self, side):
            super().__init__("square")
            self._side = side

        def area(self):
            return self._side**2

        @property
        def perimeter(self):
            return self.sides * self._side

        def __str__(self):
            return f"a {super().__str__()}"

    square = Square(3)
    assert (square.describe(), square.perimeter, str(square)) == ("square: 9", 12, "a square")
    assert isinstance(square, toolbox.Shape)
    with pytest.raises(TypeError, match="abstract"):
        type("Blank", (toolbox.Shape,), {})("blank")


def test_the_code_subclasses_the_test():
    class Speaker:
        def __init__(self, word):
            self.word = word

        def speak(self):
            return self.word

    speaker = toolbox.loud(Speaker)("hi")
    assert speaker.speak() == "HI!" and isinstance(speaker, Speaker)


def test_objects_of_the_test():
    last = types.SimpleNamespace(next=None)
    first = types.SimpleNamespace(next=last)
    assert toolbox.reverse(first) is last and last.next is first
    service = mock.MagicMock()
    send = service.connect.return_value.__enter__.return_value.send
    assert toolbox.notify(service) is send.return_value
    send.assert_called_once_with("hi", urgent=True)


def test_running_and_importing_again(capsys):
    runpy.run_module("toolbox", run_name="__main__")
    assert capsys.readouterr().out == "started\n"
    with mock.patch.dict(sys.modules):
        del sys.modules["toolbox"]
        again = importlib.import_module("toolbox")
        again.LIMIT = 0
        assert again.Account.opened == 0 and importlib.reload(again).LIMIT == 10


def test_subtests(subtests):
    for n in range(2):
        with subtests.test(n=n):
            assert toolbox.identity(n) == n


@pytest.mark.skip(reason="not ready")
def test_skipped():
    raise AssertionError


@pytest.mark.xfail(raises=Overdrawn)
def test_expected_failure():
    Account().add(-1)


class TestGroup:
    def setup_method(self):
        self.account = Account()

    def test_method(self):
        assert self.account.balance == 0
