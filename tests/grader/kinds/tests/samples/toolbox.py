"""Code under test, with a little of everything that a course might ask for."""

import abc
import asyncio
import contextlib
import csv
import datetime
import enum
import functools
import inspect
import json
import logging
import os
import random
import sys
import time
import warnings
from collections import Counter, defaultdict, namedtuple
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from typing import Generic, TypeVar

SETTINGS = {"rate": 2}
LIMIT = 10
logger = logging.getLogger(__name__)
Pair = namedtuple("Pair", "left right")
T = TypeVar("T")


def identity(value):
    """Returns its argument."""
    return value


def hypotenuse(a: float, b: float = 4) -> float:
    return sqrt(a * a + b * b)


def scaled(number):
    return min(identity(number) * SETTINGS["rate"], LIMIT)


def sort_rows(rows):
    for row in rows:
        row.sort()


def group(words):
    groups = defaultdict(list)
    for word in words:
        groups[len(word)].append(word)
    return groups, Counter(words)


def apply(function, *arguments, **keywords):
    return function(*arguments, **keywords)


def memoize(function):
    @functools.wraps(function)
    def wrapper(n):
        wrapper.calls += 1
        if n not in cache:
            cache[n] = function(n)
        return cache[n]

    cache, wrapper.calls = {}, 0
    return wrapper


def outline(function):
    return list(inspect.signature(function).parameters), inspect.iscoroutinefunction(function)


def countdown(n):
    while n:
        yield n
        n -= 1
    return "done"


def totals():
    def run():
        total = 0
        while True:
            try:
                total += yield total
            except ValueError:
                total = 0

    next(started := run())
    return started


def greet():
    print(f"Hello, {input('Name? ')}!")
    print("done", file=sys.stderr)


def sum_input():
    return sum(map(int, sys.stdin))


def roll():
    return random.randint(1, 10**6)


def nap():
    time.sleep(60)
    return time.time()


def today():
    return datetime.date.today()


def surroundings():
    return os.environ.get("MODE"), Path.cwd(), sys.argv[1:]


def exists(path):
    return Path(path).exists()


def read_rows(path):
    with open(path, newline="") as file:  # noqa: PTH123
        return list(csv.reader(file))


def save(path, data):
    Path(path).write_text(json.dumps(data))
    return path


def old():
    warnings.warn("use new()", Outdated, stacklevel=2)
    logger.debug("detail")
    logger.warning("called %s", "old")


def parse(text):
    try:
        return json.loads(text)
    except ValueError as error:
        raise Overdrawn(0) from error


def fail(kind):
    raise {
        "file": FileNotFoundError(2, "No such file", "a.txt"),
        "exit": SystemExit(3),
        "group": ExceptionGroup("both", [KeyError("k"), Overdrawn(1)]),
        "stop": StopIteration(4),
    }[kind]


class Outdated(DeprecationWarning):
    pass


class BankError(ValueError):
    pass


class Overdrawn(BankError):
    def __init__(self, amount):
        super().__init__(f"short by {amount}")
        self.amount = amount


class Account:
    opened = 0

    def __init__(self, history=None):
        self.history = [] if history is None else history
        self._pin = 1234
        Account.opened += 1

    @property
    def balance(self):
        return sum(self.history)

    def add(self, amount):
        if self.balance + amount < 0:
            raise Overdrawn(-self.balance - amount)
        self.history.append(amount)
        return self

    @classmethod
    def holding(cls, amount):
        return cls([amount])

    @staticmethod
    def currency():
        return "EUR"

    def __enter__(self):
        self.saved = list(self.history)
        return self

    def __exit__(self, kind, error, traceback):
        if kind:
            self.history[:] = self.saved
        return kind is Overdrawn


@contextlib.contextmanager
def tagged(log):
    log.append("in")
    try:
        yield len(log)
    finally:
        log.append("out")


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0


@dataclass
class Route:
    stops: list = field(default_factory=list)


@functools.total_ordering
class Money:
    def __init__(self, cents):
        self.cents = cents

    def __eq__(self, other):
        return self.cents == getattr(other, "cents", other)

    def __lt__(self, other):
        return self.cents < getattr(other, "cents", other)

    def __hash__(self):
        return hash(self.cents)

    def __add__(self, other):
        return Money(self.cents + getattr(other, "cents", other))

    __radd__ = __add__

    def __neg__(self):
        return Money(-self.cents)

    def __bool__(self):
        return bool(self.cents)

    def __float__(self):
        return self.cents / 100

    def __repr__(self):
        return f"Money({self.cents})"

    def __format__(self, spec):
        return format(float(self), spec)


class Stack(list):
    def push(self, item):
        self.append(item)


class Tally(dict):
    def __missing__(self, key):
        return 0


class Deck(Sequence, Generic[T]):
    def __init__(self, cards):
        self.cards = cards

    def __getitem__(self, index):
        return self.cards[index]

    def __len__(self):
        return len(self.cards)


class Shape(abc.ABC):
    def __init__(self, name):
        self.name = name

    @abc.abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.name}: {self.area()}"

    def __str__(self):
        return self.name


def loud(base):
    class Loud(base):
        def __init__(self, word):
            super().__init__(word)
            self._marks = "!"

        def speak(self):
            return super().speak().upper() + self._marks

    return Loud


def reverse(node):
    previous = None
    while node:
        node.next, previous, node = previous, node, node.next
    return previous


def notify(service):
    with service.connect() as connection:
        return connection.send("hi", urgent=True)


async def later(value, log=None, seconds=0.001):
    await asyncio.sleep(seconds)
    if log is not None:
        log.append(value)
    return value


async def fetch_all(fetch, keys):
    return await asyncio.gather(*map(fetch, keys))


async def ticks(n):
    for i in range(n):
        yield await later(i)


if __name__ == "__main__":
    print("started")
