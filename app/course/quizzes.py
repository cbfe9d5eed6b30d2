"""A `::: quiz` block: a question, then a task list of choices, each with quoted feedback."""

import re
from decimal import Decimal

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.document import Document
from app.course.keys import Keys, fingerprint
from app.course.markdown import line_of, words_of
from app.course.model import Choice, Quiz

BOX = re.compile(r"\[([ xX]?)\]\s*")
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
RANGE = re.compile(rf"({NUMBER})\s*(?:±|\+/?-)\s*({NUMBER})")


def read_quiz(document: Document, block: Node, keys: Keys) -> Quiz | None:
    *question, last = block.children or [block]
    if not question or last.type != "bullet_list":
        cure = 'write the question, then a list of "- [ ] wrong" and "- [x] right" choices'
        document.fault(line_of(block), f"this quiz needs a question and choices; {cure}")
        return None
    choice_keys = Keys()
    choices = [_choice(document, item, choice_keys) for item in last.children]
    code = "".join(node.content for node in question if node.type == "fence")
    quiz = Quiz(
        key=keys.claim(fingerprint(words_of(*question) + code)),
        question=document.html(*question),
        choices=tuple(filter(None, choices)),
    )
    if None in choices:
        return None
    if not any(choice.right for choice in quiz.choices):
        document.fault(line_of(block), "this quiz has no right answer; mark one with [x]")
        return None
    if len(choices) == 1 and quiz.style != "number":
        cure = 'add a wrong one, or ask for a number by writing it as "0.75 ± 0.01"'
        document.fault(line_of(block), f"this quiz has only one choice; {cure}")
        return None
    return quiz


def take_box(item: Node) -> str | None:
    """Removes the `[ ]` or `[x]` that opens a list item, and gives what was in it."""
    first = next((node.token for node in item.walk() if node.type == "text"), None)
    box = BOX.match(first.content) if first else None
    if first is None or box is None:
        return None
    first.content = first.content[box.end() :]
    return box[1].strip()


def unwrapped(nodes: list[Node]) -> list[Node]:
    """A lone paragraph's content, so that a loose list gives the same HTML as a tight one."""
    return nodes[0].children if [node.type for node in nodes] == ["paragraph"] else nodes


def _choice(document: Document, item: Node, keys: Keys) -> Choice | None:
    mark = take_box(item)
    if mark is None:
        document.fault(line_of(item), "start each choice with [ ] or, if it is right, [x]")
        return None
    answer = [node for node in item.children if node.type != "blockquote"]
    feedback = [x for node in item.children if node.type == "blockquote" for x in node.children]
    bounds = None
    if numbers := RANGE.fullmatch(words_of(*answer).replace("−", "-")):
        value, tolerance = Decimal(numbers[1]), abs(Decimal(numbers[2]))
        bounds = (value - tolerance, value + tolerance)
    html = document.html(*unwrapped(answer))
    return Choice(keys.claim(fingerprint(html)), html, bool(mark), document.html(*feedback), bounds)
