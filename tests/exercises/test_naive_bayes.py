"""The Naive Bayes solutions agree with scikit-learn's MultinomialNB."""

import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

pytestmark = pytest.mark.parametrize("seed", range(5))

PIECES = ["Refund!", "my", "card,", "can't", "PAY2day", "log-in", "café", "a", "late", "box"]
TOPICS = ["billing", "delivery", "login"]


def text(rng, length, pieces=PIECES):
    return " ".join(rng.choices(pieces, k=length))


def random_tickets(rng):
    topics = TOPICS + rng.choices(TOPICS, [5, 2, 1], k=30)
    return [(text(rng, rng.randint(1, 9), rng.sample(PIECES, 4)), topic) for topic in topics]


def fitted(tickets):
    texts, topics = zip(*tickets)
    vectorizer = CountVectorizer(token_pattern="[a-z]+")
    return vectorizer, MultinomialNB().fit(vectorizer.fit_transform(texts), topics)


def test_word_probability_gives_the_fitted_feature_probabilities(solution, seed):
    tickets = random_tickets(random.Random(seed))
    vectorizer, model = fitted(tickets)
    probability = solution("how-likely-is-refund-in-a-billing-ticket").word_probability
    ours = [
        [probability(tickets, w, t) for w in vectorizer.get_feature_names_out()] for t in TOPICS
    ]
    assert np.array(ours) == pytest.approx(np.exp(model.feature_log_prob_))


def test_telltale_words_follow_the_log_odds_of_one_topic_against_the_rest(solution, seed):
    tickets = random_tickets(random.Random(seed))
    vectorizer, model = fitted([(text, topic == "billing") for text, topic in tickets])
    rest, billing = model.feature_log_prob_
    odds = dict(zip(vectorizer.get_feature_names_out(), billing - rest))
    ours = solution("the-words-that-give-a-ticket-away").telltale_words(tickets, "billing", 8)
    # Compared by their odds, since tied words may come in either order.
    assert [odds[word] for word in ours] == pytest.approx(sorted(odds.values(), reverse=True)[:8])


def test_short_and_long_texts_get_the_topics_that_scikit_learn_predicts(solution, seed):
    rng = random.Random(seed)
    tickets = random_tickets(rng)
    texts = [text(rng, length, [*PIECES, "unknown"]) for length in [*range(40), 3000]]
    vectorizer, model = fitted(tickets)
    theirs = model.predict(vectorizer.transform(texts)).tolist()
    assert len(set(theirs)) > 1
    assert solution("sort-the-tickets-by-topic").sort_tickets(tickets, texts) == theirs
