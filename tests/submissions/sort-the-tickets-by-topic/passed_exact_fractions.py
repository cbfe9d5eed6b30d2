import re
from collections import Counter
from fractions import Fraction


def sort_tickets(tickets, texts):
    def words(*some):
        return Counter(re.findall("[a-z]+", " ".join(some).lower()))

    vocabulary = words(*(text for text, _ in tickets))

    def product(text, topic):
        own = [text for text, label in tickets if label == topic]
        seen, result = words(*own), Fraction(len(own), len(tickets))
        for word, times in words(text).items():
            if word in vocabulary:
                result *= Fraction(seen[word] + 1, seen.total() + len(vocabulary)) ** times
        return result

    topics = {topic for _, topic in tickets}
    return [max(topics, key=lambda topic: product(text, topic)) for text in texts]
