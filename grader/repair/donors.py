"""Finds the correct programs that are nearest to the learner's, and gives them the learner's names.

A donor is a program that passes: the solution, or another learner's submission.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from rapidfuzz.distance import Levenshtein

from grader.exercise import Files
from grader.repair.program import Line, Program, functions, is_string, names_set_by, variables
from grader.repair.source import SourceCode
from grader.repair.syntax import is_name, normalise, significant_tokens, tokens_of

F_STRING = re.compile(r"[rR]?[fF][rR]?['\"]")


class Donor:
    def __init__(self, program: Program) -> None:
        self.program = tuple(Line(x.depth, x.text) for x in program if not is_string(x.text))
        self.functions = {
            name: self.program[span.start : span.stop]
            for name, span in functions(self.program).items()
        }

    @cached_property
    def shapes(self) -> dict[str, tuple[str, ...]]:
        """The tokens of each function, and under "" of the whole, without the variables' names."""
        return {"": _shape(self.program)} | {x: _shape(y) for x, y in self.functions.items()}


def read_donors(programs: Iterable[Files]) -> list[Donor]:
    """Returns a donor for each program, leaving out those that differ only in their names."""
    donors: dict[tuple[str, ...], Donor] = {}
    for files in programs:
        with suppress(ValueError):
            donor = _read_donor(tuple(files.items()))
            donors.setdefault(donor.shapes[""], donor)
    return list(donors.values())


@lru_cache(2_000)
def _read_donor(files: tuple[tuple[str, str], ...]) -> Donor:
    return Donor(SourceCode(dict(files)).program)


def nearest(donors: Sequence[Donor], program: Program, function: str = "") -> list[Donor]:
    """Sorts donors by how like the program they are: in one function, or else as a whole."""
    shape = Donor(program).shapes[function]
    with_part = (donor for donor in donors if function in donor.shapes)
    return sorted(with_part, key=lambda x: Levenshtein.distance(shape, x.shapes[function]))


def adapt(donor: Donor, program: Program) -> Program:
    """Returns a donor's program with the learner's names, and its functions in the same order."""
    own, lines = functions(program), list(donor.program)
    if not donor.functions:
        return _rename(donor.program, _match_names(donor.program, program))
    slots = {name: span for name, span in functions(donor.program).items() if name in own}
    by_owner = defaultdict(list)
    for name in (name for name in own if name in slots):
        by_owner[name.rpartition(" ")[0]].append(name)
    for name, span in reversed(slots.items()):
        placed = by_owner[name.rpartition(" ")[0]].pop()
        lines[span.start : span.stop] = _adapt_function(donor, program, placed)
    return tuple(lines)


def with_function(donor: Donor, program: Program, name: str, target: Program) -> Program:
    """Returns `target` with one function taken from a donor, under the names in `program`."""
    span = functions(target)[name]
    return (*target[: span.start], *_adapt_function(donor, program, name), *target[span.stop :])


def _adapt_function(donor: Donor, program: Program, name: str) -> Program:
    span, theirs = functions(program)[name], donor.functions[name]
    return _rename(theirs, _match_names(theirs, program[span.start : span.stop]))


def _shape(lines: Program) -> tuple[str, ...]:
    parameters = names_set_by(lines[0].text)
    names = dict.fromkeys(variables(lines), "_") | {x: f"_{n}" for n, x in enumerate(parameters)}
    shape: list[str] = []
    for line in lines:
        shape += [f"\n{line.depth}", *(names.get(x, x) for x in significant_tokens(line.text))]
    return tuple(shape)


def _match_names(theirs: Program, own: Program) -> dict[str, str]:
    """Pairs parameters by position, and other variables by the tokens that they appear among."""
    names = dict(zip(names_set_by(theirs[0].text), names_set_by(own[0].text), strict=False))
    their_uses, own_uses = _uses(theirs), _uses(own)
    pairs = [(one, other) for one in their_uses for other in own_uses]
    pairs.sort(key=lambda pair: -(their_uses[pair[0]] & own_uses[pair[1]]).total())
    # A learner's variable called `list` must not hide the built-in from the donor's code.
    reserved = {x for line in theirs for x in tokens_of(line.text)} - their_uses.keys()
    for one, other in pairs:
        if one not in names and other not in names.values() and other not in reserved:
            names[one] = other
    for one in their_uses.keys() - names.keys():
        names[one] = f"{one}_2" if one in own_uses else one
    return names


def _uses(lines: Program) -> dict[str, Counter[tuple[str, str]]]:
    uses = {name: Counter[tuple[str, str]]() for name in variables(lines)}
    for line in lines:
        tokens = ("", *tokens_of(line.text), "", "")
        for index, token in enumerate(tokens):
            if token in uses:
                around = (tokens[index + step] for step in (-1, 1, 2))
                places = ("before", "after", "further")
                uses[token].update(
                    zip(places, ("_" if x in uses else x for x in around), strict=True)
                )
    return uses


def _rename(lines: Program, names: Mapping[str, str]) -> Program:
    def rename(line: Line) -> Line:
        text = " ".join(_rename_tokens(tokens_of(line.text), names))
        return Line(line.depth, normalise(text) or line.text)

    return tuple(map(rename, lines))


def _rename_tokens(tokens: Sequence[str], names: Mapping[str, str]) -> Iterator[str]:
    def rename_field(field: re.Match[str]) -> str:
        return re.sub(r"(?<![.\w])\w+", lambda word: names.get(word[0], word[0]), field[0])

    nesting = 0
    for before, token, after in zip(("", *tokens), tokens, (*tokens[1:], ""), strict=False):
        nesting += (token == "(") - (token == ")")
        is_keyword_argument = after == "=" and nesting and tokens[0] != "def"
        if F_STRING.match(token):
            yield re.sub(r"\{[^{}:!]*", rename_field, token)
        elif is_name(token) and before not in (".", "def") and not is_keyword_argument:
            yield names.get(token, token)
        else:
            yield token
