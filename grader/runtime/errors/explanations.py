"""Explains, in plain words, the run-time errors that beginners often meet."""

import re
import sys
from types import FrameType

from . import suggestions

SOURCES_OF_NONE = (
    "A function with no return statement gives None, "
    "and so do methods that change a list in place, such as sort and append."
)

# Keyed by exception class, then by a pattern for the message. The first match is used, and \1
# stands for the pattern's first group.
# A pattern must match the wording of every Python from 3.11 to 3.14.
EXPLANATIONS: dict[type[BaseException], dict[str, str]] = {
    UnboundLocalError: {
        r"'(\w+)'": r"This function assigns to \1, which makes \1 a local variable, "
        r"but this line reads it before it has a value. Set it first, or pass it in.",
    },
    NameError: {r"'(\w+)'": r"The name \1 is not defined at this point."},
    AttributeError: {
        r"^'NoneType' object": f"The value before the dot is None. {SOURCES_OF_NONE}",
        r"^module '(.+)' has no attribute '(\w+)'": r"The module \1 has nothing named \2.",
        r"^'(.+)' object has no attribute '(\w+)'": r"A value of type \1 has nothing named \2.",
    },
    TypeError: {
        r"NoneType": f"One of the values here is None. {SOURCES_OF_NONE}",
        r"'(function|method|builtin_function_or_method)'": "A function is used here as if it "
        "were its result. To call it, put round brackets after its name.",
        r"unsupported operand.* for \^": "In Python a power is written **, as in x ** 2. "
        "The sign ^ means something else.",
        r"can only concatenate str|unsupported operand.*'str'|between instances of.*'str'": (
            "Text and other values do not mix, even when the text looks like a number. "
            "Convert one side with int(), float() or str(). What input() gives is always text."
        ),
        r"can only concatenate list": "+ joins two lists. To add one item, use append.",
        r"unsupported operand.*'list'|multiply sequence by non-int": (
            "Arithmetic works on numbers, not on a whole list or a piece of text. "
            "For a list, work item by item, as in [x * 2.5 for x in xs]."
        ),
        r"^'(\w+)' object is not callable": r"Round brackets call a function, but this value is "
        r"of type \1. Look for a missing * or square brackets, or a variable that has taken the "
        r"name of a function, such as sum or max.",
        r"^'(\w+)' object is not subscriptable": r"Square brackets pick an item by position or "
        r"key, which a value of type \1 does not allow.",
        r"^'(\w+)' object is not iterable": r"This needs something to loop over, such as a list, "
        r"but has a single \1. To count up to n, use range(n).",
        r"cannot unpack non-iterable": "This assigns to several names, but has only one value.",
        r"indices must be integers|cannot be interpreted as an integer": (
            "This needs a whole number. Dividing with / always gives a float, while // keeps "
            "whole numbers whole; and `for x in xs` gives the items, not their positions."
        ),
        r"unhashable type: '(\w+)'": r"A \1 can change, so it cannot be a dictionary's key or a "
        r"member of a set. Use a tuple.",
        r"^'(\w+)' object does not support item assignment": r"A value of type \1 cannot be "
        r"changed. Build a new one, or use a list.",
        r"^input(\(\) takes no| expected at most)": "Unlike print, input takes one piece of text "
        'and nothing else. To put a value in it, use an f-string: input(f"Number {n}: ").',
        r"missing \d+ required": "The call gives fewer arguments than the function needs. "
        "Compare it with the def line.",
        r"\w\.\w+\(\) takes .* given": "The call gives more arguments than the method takes. "
        "The object itself counts as one, so the def line must start with self.",
        r"takes .* given": "The call gives the function the wrong number of arguments.",
        r"unexpected keyword argument '(\w+)'": r"The function has no parameter called \1.",
    },
    ValueError: {
        r"invalid literal for int": "int() needs text that holds a whole number and nothing else. "
        "For a number with a decimal point, use float().",
        r"could not convert string": "This text is not a number. Check for a header row, a unit, "
        "a decimal comma or an empty value.",
        r"values to unpack": "The number of names on the left differs from the number of values.",
        r"math domain error|expected a (positive|nonnegative) input": "The function has no answer "
        "for this number: a logarithm needs one above 0, and a square root one of 0 or more.",
        r"^(min|max)\(\) .*empty": "There is nothing to choose from: the collection is empty.",
        r"truth value of an array": "Comparing an array gives an answer for each item. "
        "Say which you mean with .all() or .any().",
    },
    IndexError: {
        r"empty": "There is nothing to take: the collection is empty.",
        r"assignment": "Assigning replaces an item that is already there. To add one, use append.",
        r"out of (range|bounds)": "There is no item at this position. Positions start at 0, "
        "so the last of n items is at n - 1, and an empty list has none.",
    },
    KeyError: {r"": "There is no such key. To test for one first, write `if key in table`."},
    ZeroDivisionError: {
        r"": "This divides by zero. Often the divisor is the length of an empty list, "
        "or the spread of values that are all equal."
    },
    OverflowError: {
        r"index-sized|ssize_t": "This number is too large to be a length or a position.",
        r"": "The result is too large for a float, which ends at about 1.8e308.",
    },
    RecursionError: {
        r"": "A function keeps calling itself. Check that it has a case that returns without "
        "another call, and that every call moves towards that case."
    },
    RuntimeError: {
        r"changed size during iteration": "The loop adds to or removes from the collection that "
        "it is going through. Loop over a copy, as in `for key in list(table)`."
    },
    ModuleNotFoundError: {r"'(.+?)'": r"There is no module called \1 here."},
    ImportError: {r"name '(\w+)' from '(.+?)'": r"The module \2 has nothing named \1."},
    FileNotFoundError: {
        r"": "There is no file of this name here. Check its spelling and its extension."
    },
    EOFError: {
        r"reading a line": "input() asked for a line, and there is none to give. In an exercise "
        "nobody is there to type: use your function's parameters, and return the answer."
    },
    MemoryError: {r"": "The code ran out of memory. Look for a list that grows without end."},
    AssertionError: {r"": "The condition after assert is false."},
    NotImplementedError: {
        r"": "This part is still to be written. Replace the raise with your code."
    },
    SystemExit: {r"": "The code ended the whole program. To leave a function, use return."},
}


def explain(exception: BaseException, message: str, code: str, frame: FrameType | None) -> str:
    """Return an explanation of an exception, or "" if there is none.

    `code` and `frame` are the innermost line of the learner's code, and its frame.
    """
    nearest = next((kind for kind in type(exception).__mro__ if kind in EXPLANATIONS), None)
    for pattern, explanation in EXPLANATIONS[nearest].items() if nearest else ():
        if found := re.search(pattern, message):
            return f"{found.expand(explanation)} {_suggest(exception, found, code, frame)}".strip()
    return ""


def _suggest(
    exception: BaseException, found: re.Match[str], code: str, frame: FrameType | None
) -> str:
    match exception:
        case UnboundLocalError():
            return ""
        case NameError() if frame:
            return suggestions.for_name(found[1], frame) or (
                "Check the spelling, and that the line that defines it runs first. "
                "If it is meant as text, put it in quotes."
            )
        case AttributeError(name=str(name), obj=owner) if owner is not None:
            return suggestions.for_attribute(name, owner)
        case KeyError(args=[key]) if frame:
            return suggestions.for_key(key, code, frame)
        case ModuleNotFoundError():
            return suggestions.for_module(found[1])
        case ImportError():
            return suggestions.for_attribute(found[1], sys.modules.get(found[2]))
    return ""
