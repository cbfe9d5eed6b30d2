"""Searches the text of lessons, topics and exercises."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from app.course.model import TEX_END, TEX_START, Course

MAX_HITS = 30
MAX_WORDS = 10
EXCERPT_WORDS = 28
FORMULA = re.compile(f"{TEX_START}(.*?){TEX_END}")
# Normalise "neighbour" (even half typed) and "normalize", so that either spelling finds both.
BRITISH_OUR = re.compile(r"(?<=\w{3})ou(?=r|\b)")
AMERICAN_IZE = re.compile(r"(?<=\w\w[iy])z")
WORD = re.compile(rf"(?:{TEX_START}.*?{TEX_END}|\S)+")
"""A formula counts as one word, so that an excerpt never cuts it."""


@dataclass(frozen=True)
class Hit:
    kind: Literal["lesson", "topic", "exercise"]
    title: str
    context: str
    """The title of the lesson or path that contains the hit."""
    url: str
    excerpt: str


def search(course: Course, query: str) -> list[Hit]:
    """Returns the best hits in which every query word starts some word. Titles score highest."""
    words = [f" {word}" for word in folded(query[:200]).split()[:MAX_WORDS]]
    if not words:
        return []
    scored = [(score(hit, words), hit) for hit in searchable_items(course)]
    best = sorted((pair for pair in scored if pair[0]), key=lambda pair: -pair[0])[:MAX_HITS]
    return [replace(hit, excerpt=excerpt(hit.excerpt, words)) for _, hit in best]


def searchable_items(course: Course) -> Iterator[Hit]:
    for path in course.paths:
        for lesson in path.lessons:
            yield Hit("lesson", lesson.title, path.title, lesson.url, lesson.text)
            for topic in lesson.topics:
                url = f"{lesson.url}#{topic.key}"
                yield Hit("topic", topic.title, lesson.title, url, topic.text)
    lesson_titles = {
        slug: lesson.title
        for lesson in course.lessons
        for slug in (*lesson.required, *lesson.practice)
    }
    for page in course.exercises.values():
        yield Hit("exercise", page.title, lesson_titles.get(page.slug, ""), page.url, page.text)


def score(hit: Hit, words: list[str]) -> int:
    title, text = normalise_cached(hit.title), normalise_cached(hit.excerpt)
    scores = [20 * (word in title) + min(text.count(word), 10) for word in words]
    phrase = "".join(words)
    return sum(scores) + 20 * (phrase in title) + 5 * (phrase in text) if all(scores) else 0


def excerpt(text: str, words: list[str]) -> str:
    """Returns a short passage of `text` around the first match."""
    pieces = WORD.findall(text)
    found = (i for i, piece in enumerate(pieces) if any(word in folded(piece) for word in words))
    start = max(next(found, 0) - EXCERPT_WORDS // 4, 0)
    end = start + EXCERPT_WORDS
    return "… " * (start > 0) + " ".join(pieces[start:end]) + " …" * (end < len(pieces))


def folded(text: str) -> str:
    """Normalises text for matching: no case or accents, one spelling, a space before each word."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = AMERICAN_IZE.sub("s", BRITISH_OUR.sub("o", plain))
    return "".join(f" {word}" for word in re.findall(r"[^\W_]+", plain))


normalise_cached = lru_cache(maxsize=4096)(folded)
