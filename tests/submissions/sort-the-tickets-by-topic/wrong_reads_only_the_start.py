import re
from collections import Counter
from math import log


def words(text):
    return re.findall("[a-z]+", text.lower())


def sort_tickets(tickets, texts):
    sizes = Counter(topic for _, topic in tickets)
    seen = {topic: Counter() for topic in sizes}
    for text, topic in tickets:
        seen[topic].update(words(text))
    vocabulary = set().union(*seen.values())

    def score(text, topic):
        total = seen[topic].total() + len(vocabulary)
        said = [w for w in words(text)[:2000] if w in vocabulary]
        prior = sizes[topic] / len(tickets)
        return log(prior) + sum(log((seen[topic][w] + 1) / total) for w in said)

    return [max(sizes, key=lambda topic: score(text, topic)) for text in texts]
