"""Reads a `::: quiz` block: a question, then a task list of choices with quoted feedback."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile, zip_longest

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from app.course.keys import Keys
from app.course.markdown.document import Document
from app.course.markdown.footnotes import REFERENCE
from app.course.markdown.parser import line_number, plain_text
from app.course.model import Choice, Quiz

CHECKBOX = re.compile(r"\[([ xX]?)\]\s*")
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
RANGE = re.compile(rf"({NUMBER})(?:\s*/\s*([1-9]\d*))?(?:\s*(?:±|\+/?-)\s*({NUMBER}))?")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
LISTS = ("bullet_list", "ordered_list")


@dataclass
class RawChoice:
    """A choice, before its Markdown is rendered."""

    item: Node
    right: bool
    answer: list[Node]
    feedback: list[Node]


def read_quiz(document: Document, block: Node, keys: Keys) -> Quiz | None:
    """Returns the quiz in a block. If the quiz is invalid, records an error and returns None."""
    nodes = [node for node in block.children if not _is_comment(node)]
    question = list(takewhile(lambda node: not _is_choice_list(node), nodes))
    if not question or question == nodes:
        hint = 'write the question, then a list of "- [ ] wrong" and "- [x] right" choices'
        document.add_error(line_number(block), f"this quiz needs a question and choices; {hint}")
        return None
    raw_choices = _read_choices(document, nodes[len(question) :])
    if raw_choices is None:
        return None
    if not any(choice.right for choice in raw_choices):
        document.add_error(line_number(block), "this quiz has no right answer; mark one with [x]")
        return None
    answers = [plain_text(*choice.answer) for choice in raw_choices]
    bounds = _numeric_bounds(answers)
    if len(raw_choices) == 1 and not bounds:
        hint = 'add a wrong one, or ask for a number by writing it as "0.75 ± 0.01", with no unit'
        document.add_error(line_number(block), f"this quiz has only one choice; {hint}")
        return None
    if not bounds and _numeric_bounds([answer.replace(",", "") for answer in answers]):
        message = (
            "these choices are shown as a list; to ask for a number, write each with no commas"
        )
        document.add_warning(line_number(block), message)
    if any(node.type == REFERENCE for node in block.walk()):
        message = "this quiz's footnote shows before the quiz is answered; put its text in the quiz"
        document.add_warning(line_number(block), message)
    choices, choice_keys = [], Keys()
    for choice, choice_bounds in zip_longest(raw_choices, bounds):
        html, feedback = (
            document.html(*unwrap_paragraph(choice.answer)),
            document.html(*choice.feedback),
        )
        key = choice_keys.claim(document.keys.choice(choice.item))
        choices.append(Choice(key, html, choice.right, feedback, choice_bounds))
    key = keys.claim(document.keys.question(block))
    return Quiz(key, document.html(*question), tuple(choices))


def take_checkbox(item: Node) -> str | None:
    """Removes the `[ ]` or `[x]` that starts a list item, and returns the text inside it.

    Returns None if the item has no checkbox.
    """
    first = _first_text(item)
    box = CHECKBOX.match(first.content) if first else None
    if first is None or box is None:
        return None
    first.content = first.content[box.end() :]
    return box[1].strip()


def unwrap_paragraph(nodes: list[Node]) -> list[Node]:
    """Returns the content of a single paragraph, or else the nodes unchanged.

    This gives a list the same HTML with or without blank lines between its items.
    """
    return nodes[0].children if [node.type for node in nodes] == ["paragraph"] else nodes


def _first_text(node: Node) -> Token | None:
    return next((inner.token for inner in node.walk() if inner.type == "text"), None)


def _is_comment(node: Node) -> bool:
    return node.type == "html_block" and not COMMENT.sub("", node.content).strip()


def _is_choice_list(node: Node) -> bool:
    """True if the node is a list with a checkbox. Any other list is part of the question."""
    starts = map(_first_text, node.children) if node.type in LISTS else ()
    return any(first and CHECKBOX.match(first.content) for first in starts)


def _read_choices(document: Document, nodes: list[Node]) -> list[RawChoice] | None:
    """Collects the choices and their feedback. Records an error and returns None if invalid.

    There may be several nodes, because Markdown ends a list at a new kind of bullet or at a
    quotation that is not indented.
    """
    choices: list[RawChoice] = []
    for node in nodes:
        if node.type == "blockquote":
            choices[-1].feedback += node.children
            continue
        if node.type not in LISTS:
            hint = 'move it into the question, or put it under a choice as "  > feedback"'
            document.add_error(line_number(node), f"nothing can follow a quiz's choices; {hint}")
            return None
        for item in node.children:
            if (tick := take_checkbox(item)) is None:
                document.add_error(
                    line_number(item), "start each choice with [ ] or, if it is right, [x]"
                )
                return None
            answer = [part for part in item.children if part.type != "blockquote"]
            quoted = [x for part in item.children if part not in answer for x in part.children]
            choices.append(RawChoice(item, bool(tick), answer, quoted))
    return choices


def _numeric_bounds(answers: list[str]) -> list[tuple[Fraction, Fraction]]:
    """Returns each choice's lowest and highest number, or [] if the quiz is not numeric."""
    matches = (RANGE.fullmatch(answer.replace("−", "-")) for answer in answers)
    numbers = [found.groups() for found in matches if found]
    if len(numbers) < len(answers) or not any(tolerance for *_, tolerance in numbers):
        return []
    spans = (
        (Fraction(numerator) / int(denominator or 1), abs(Fraction(tolerance or 0)))
        for numerator, denominator, tolerance in numbers
    )
    return [(value - tolerance, value + tolerance) for value, tolerance in spans]
