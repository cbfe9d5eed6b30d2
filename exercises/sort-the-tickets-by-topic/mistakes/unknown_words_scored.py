"""You score words that are in no ticket at all. Smoothing gives such a word a better chance in a
topic with fewer words, though it is evidence for nothing. Skip it."""

from collections import defaultdict


def log_chances(tickets, topic, vocabulary):
    seen = Counter(word for text, label in tickets if label == topic for word in words(text))
    total = seen.total() + len(vocabulary)
    return defaultdict(lambda: log(1 / total), {w: log((n + 1) / total) for w, n in seen.items()})


def log_likelihood(said, chances):
    return sum(chances[word] for word in said)
