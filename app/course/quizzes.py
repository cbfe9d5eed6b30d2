"""A `::: quiz` block: a question, then a task list of choices, each with quoted feedback."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile, zip_longest

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from app.course.keys import Keys, fingerprint
from app.course.markdown.document import Document
from app.course.markdown.parser import line_of, plain_text
from app.course.model import Choice, Quiz

BOX = re.compile(r"\[([ xX]?)\]\s*")
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
RANGE = re.compile(rf"({NUMBER})(?:\s*/\s*([1-9]\d*))?(?:\s*(?:±|\+/?-)\s*({NUMBER}))?")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
LISTS = ("bullet_list", "ordered_list")


@dataclass
class RawChoice:
    """A choice, before its Markdown is rendered."""

    right: bool
    answer: list[Node]
    feedback: list[Node]


def read_quiz(document: Document, block: Node, keys: Keys) -> Quiz | None:
    nodes = [node for node in block.children if not _is_comment(node)]
    question = list(takewhile(lambda node: not _lists_choices(node), nodes))
    if not question or question == nodes:
        cure = 'write the question, then a list of "- [ ] wrong" and "- [x] right" choices'
        document.fault(line_of(block), f"this quiz needs a question and choices; {cure}")
        return None
    written = _written(document, nodes[len(question) :])
    if written is None:
        return None
    if not any(choice.right for choice in written):
        document.fault(line_of(block), "this quiz has no right answer; mark one with [x]")
        return None
    answers = [plain_text(*choice.answer) for choice in written]
    bounds = _bounds(answers)
    if len(written) == 1 and not bounds:
        cure = 'add a wrong one, or ask for a number by writing it as "0.75 ± 0.01", with no unit'
        document.fault(line_of(block), f"this quiz has only one choice; {cure}")
        return None
    if not bounds and _bounds([answer.replace(",", "") for answer in answers]):
        message = "these choices are shown; to ask for a number, write each with no commas"
        document.fault(line_of(block), message, blocking=False)
    choices, choice_keys = [], Keys()
    for choice, within in zip_longest(written, bounds):
        html, feedback = document.html(*unwrapped(choice.answer)), document.html(*choice.feedback)
        key = choice_keys.claim(fingerprint(html))
        choices.append(Choice(key, html, choice.right, feedback, within))
    code = "".join(node.content for node in question if node.type == "fence")
    key = keys.claim(fingerprint(plain_text(*question) + code))
    return Quiz(key, document.html(*question), tuple(choices))


def take_box(item: Node) -> str | None:
    """Removes the `[ ]` or `[x]` that opens a list item, and gives what was in it."""
    first = _first_text(item)
    box = BOX.match(first.content) if first else None
    if first is None or box is None:
        return None
    first.content = first.content[box.end() :]
    return box[1].strip()


def unwrapped(nodes: list[Node]) -> list[Node]:
    """A lone paragraph's content, so that a loose list gives the same HTML as a tight one."""
    return nodes[0].children if [node.type for node in nodes] == ["paragraph"] else nodes


def _first_text(node: Node) -> Token | None:
    return next((inner.token for inner in node.walk() if inner.type == "text"), None)


def _is_comment(node: Node) -> bool:
    return node.type == "html_block" and not COMMENT.sub("", node.content).strip()


def _lists_choices(node: Node) -> bool:
    """A list with no box in it belongs to the question."""
    starts = map(_first_text, node.children) if node.type in LISTS else ()
    return any(first and BOX.match(first.content) for first in starts)


def _written(document: Document, nodes: list[Node]) -> list[RawChoice] | None:
    """Markdown ends a list at a new kind of bullet, or a quotation that is not indented."""
    choices: list[RawChoice] = []
    for node in nodes:
        if node.type == "blockquote":
            choices[-1].feedback += node.children
            continue
        if node.type not in LISTS:
            cure = 'move it into the question, or put it under a choice as "  > feedback"'
            document.fault(line_of(node), f"nothing can follow a quiz's choices; {cure}")
            return None
        for item in node.children:
            if (mark := take_box(item)) is None:
                document.fault(line_of(item), "start each choice with [ ] or, if it is right, [x]")
                return None
            answer = [part for part in item.children if part.type != "blockquote"]
            quoted = [x for part in item.children if part not in answer for x in part.children]
            choices.append(RawChoice(bool(mark), answer, quoted))
    return choices


def _bounds(answers: list[str]) -> list[tuple[Fraction, Fraction]]:
    """What counts as each choice, if the learner is to type a number; otherwise nothing."""
    matches = (RANGE.fullmatch(answer.replace("−", "-")) for answer in answers)
    numbers = [found.groups() for found in matches if found]
    if len(numbers) < len(answers) or not any(tolerance for *_, tolerance in numbers):
        return []
    spans = ((Fraction(x) / int(y or 1), abs(Fraction(by or 0))) for x, y, by in numbers)
    return [(value - tolerance, value + tolerance) for value, tolerance in spans]
