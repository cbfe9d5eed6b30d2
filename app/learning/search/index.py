"""Searches a course with SQLite's full-text search, in memory, whatever the site's database is."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.course.model import Course, CourseKey, ExercisePage
from app.learning.search.excerpts import ExcerptPiece, cut_excerpt
from app.learning.search.sections import Passage, Section, exercise_section, list_sections
from app.learning.search.terms import WORD, word_terms

MAX_HITS = 30
MAX_WORDS = 10
MAX_QUERY_LENGTH = 200
SHORTEST_CORRECTED = 5
"""A shorter word is one edit away from too many others."""

FIND = """
    SELECT rowid, highlight(sections, 1, '[', ']'),
        rowid IN (SELECT rowid FROM sections WHERE title MATCH :words) AS is_in_title
    FROM sections WHERE sections MATCH :words
    ORDER BY is_in_title DESC, bm25(sections, 5, 1) LIMIT :limit
"""


@dataclass(frozen=True)
class Hit:
    section: Section
    url: str
    """Names the matching words, which static/search/landing.js scrolls to."""
    excerpt: list[ExcerptPiece]
    is_code: bool


@dataclass(frozen=True)
class SearchResults:
    hits: list[Hit]
    corrected: str = ""
    """What was searched for instead, if a word of the query is nowhere in the course."""


class SectionIndex:
    """The full-text index of some sections."""

    def __init__(self, sections: Iterable[Section]) -> None:
        self._sections = list(sections)
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute("CREATE VIRTUAL TABLE sections USING fts5(title, body, tokenize=porter)")
        counts: Counter[str] = Counter()
        for number, section in enumerate(self._sections):
            title = WORD.findall(f"{section.title} {section.context * (section.kind == 'lesson')}")
            body = [word for _, word in _words(section)]
            counts.update(word.casefold() for word in title + body)
            insert = "INSERT INTO sections (rowid, title, body) VALUES (?, ?, ?)"
            self._db.execute(insert, (number, _join_terms(title), _join_terms(body)))
        self.vocabulary = [word for word, _ in counts.most_common()]

    def find(self, words: list[str], limit: int = MAX_HITS) -> list[tuple[Section, str, bool]]:
        """Returns the best sections, with their highlighted terms and whether the title matches."""
        if not words:
            return []
        expression = " AND ".join(map(_match_expression, words))
        rows = self._db.execute(FIND, {"words": expression, "limit": limit})
        return [(self._sections[row], body, is_in_title) for row, body, is_in_title in rows]


class SearchIndex:
    """The index of one version of a course. It is not thread-safe.

    Each private exercise has an index of its own, so it affects neither the ranking nor the
    spelling corrections of someone who cannot open it.
    """

    def __init__(self, course: Course) -> None:
        self.public_pages = _public_pages(course)
        self._public = SectionIndex(list_sections(course))
        self._private: dict[str, tuple[ExercisePage, SectionIndex]] = {}

    def search(self, query: str, private: Iterable[ExercisePage] = ()) -> SearchResults:
        """Returns the best sections that have every word. A title with all of them comes first."""
        indexes = [*map(self._index_of, private), self._public]
        typed = [x for x in WORD.findall(query[:MAX_QUERY_LENGTH]) if word_terms(x)][:MAX_WORDS]
        words = [_correct(word, indexes) for word in typed]
        found = sorted((x for index in indexes for x in index.find(words)), key=_precedence)
        hits = [_describe_hit(*each, words) for each in found[:MAX_HITS]]
        return SearchResults(hits, " ".join(words) if hits and words != typed else "")

    def _index_of(self, page: ExercisePage) -> SectionIndex:
        if page.slug not in self._private or self._private[page.slug][0] is not page:
            self._private[page.slug] = page, SectionIndex([exercise_section(page)])
        return self._private[page.slug][1]


class CourseSearch:
    """Searches a site's courses. Each version of a course is indexed at its first search."""

    def __init__(self) -> None:
        self._indexes: dict[CourseKey, SearchIndex] = {}
        self._lock = threading.Lock()

    def search(self, course: Course, query: str) -> SearchResults:
        if not query:
            return SearchResults([])
        with self._lock:
            index = self._indexes.get(course.key)
            if index is None or index.public_pages != _public_pages(course):
                index = self._indexes[course.key] = SearchIndex(course)
            return index.search(query, [course.exercises[x] for x in sorted(course.private)])


def _precedence(found: tuple[Section, str, bool]) -> tuple[bool, bool]:
    """Puts matching titles first and, among those, what teaches a subject before its exercises."""
    section, _, is_in_title = found
    return not is_in_title, is_in_title and section.kind == "exercise"


def _public_pages(course: Course) -> tuple[object, ...]:
    """Returns what every user's copy of one version of the course has in common."""
    return (*course.paths, *(page for page in course.exercises.values() if not page.is_private))


def _correct(word: str, indexes: Sequence[SectionIndex]) -> str:
    """Returns the word or, if no index has it, the commonest that is one edit away."""
    if len(word) < SHORTEST_CORRECTED or any(index.find([word], limit=1) for index in indexes):
        return word
    vocabulary = [each for index in reversed(indexes) for each in index.vocabulary]
    near = process.extractOne(word.casefold(), vocabulary, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near else word


def _words(section: Section) -> Iterator[tuple[Passage, str]]:
    return ((passage, word) for passage in section.passages for word in WORD.findall(passage.text))


def _join_terms(words: list[str]) -> str:
    return " ".join(term for word in words for term in word_terms(word))


def _match_expression(word: str) -> str:
    """Returns the FTS5 query for one word. A term is alphanumeric, so it needs no escape."""
    whole, *parts = word_terms(word)
    phrases = filter(None, [whole, " ".join(parts)])
    # A word may be half typed, but "2" must not find "2024".
    ending = "*" if len(word) > 1 and not word.isdigit() else ""
    return "(" + " OR ".join(f'"{phrase}"{ending}' for phrase in phrases) + ")"


def _describe_hit(section: Section, highlighted: str, is_in_title: bool, query: list[str]) -> Hit:
    """Returns a hit on the first passage that has the most of the query's words."""
    matches = _find_matches(section, highlighted)
    first = next(iter(section.passages), Passage(""))
    passage = max(matches, key=lambda x: _count_found(query, matches[x]), default=first)
    words = sorted(matches.get(passage, ()))[:MAX_WORDS]
    find = "?" + urlencode({"find": " ".join(words)}) if words and not is_in_title else ""
    url = section.url + find + (f"#{section.anchor}" if section.anchor else "")
    return Hit(section, url, cut_excerpt(passage, words), passage.is_code)


def _count_found(query: list[str], matches: set[str]) -> int:
    # FTS5 does not say which word of the query a match is for. Stemming leaves its start alone.
    terms = f" {_join_terms(list(matches))}"
    return sum(f" {word_terms(word)[0][:3]}" in terms for word in query)


def _find_matches(section: Section, highlighted: str) -> dict[Passage, set[str]]:
    """Returns each passage's words whose terms FTS5 has put between brackets."""
    sources = ((passage, word) for passage, word in _words(section) for _ in word_terms(word))
    matches: dict[Passage, set[str]] = {}
    is_inside = False
    for (passage, word), term in zip(sources, highlighted.split(), strict=True):
        if is_inside := is_inside or "[" in term:
            matches.setdefault(passage, set()).add(word)
            is_inside = not term.endswith("]")
    return matches
