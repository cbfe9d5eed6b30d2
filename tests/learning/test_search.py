import pytest

from app.course.model import TEX_END, TEX_START
from app.learning.search import EXCERPT_WORDS, excerpt, search
from tests.support.courses import read


def urls(course, query):
    return [hit.url for hit in search(course, query)]


def test_a_title_comes_before_a_mention(course):
    assert urls(course, "mean") == ["/exercises/mean", "/learn/demo/1#the-middle"]


@pytest.mark.parametrize("query", ["OUTLIERS", "extrem outl", "cafe", "“café”?"])
def test_case_accents_order_and_endings_do_not_matter(course, query):
    assert urls(course, query) == ["/learn/demo/1#the-ends"]


@pytest.mark.parametrize("query", ["", " .* ", "outliers balance", "utliers", "randint"])
def test_every_word_must_begin_a_word_that_learners_can_read(course, query):
    assert urls(course, query) == []


def test_an_excerpt_never_ends_inside_a_formula():
    start = "word " * (EXCERPT_WORDS - 1) + f"({TEX_START}a + b{TEX_END})"
    assert excerpt(f"{start} and more", [" word"]) == f"{start} …"


@pytest.mark.parametrize("query", ["neighbors normalized", "neighbours normalised", "neighbou"])
def test_british_and_american_spellings_find_each_other(tmp_path, query):
    body = "## One\nNormalised neighbours.\n## Two\nNormalized neighbors.\n## Three\nNeither."
    assert urls(read(tmp_path, body).course, query) == ["/learn/ml/3#one", "/learn/ml/3#two"]
