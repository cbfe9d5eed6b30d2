import re
from collections import Counter
from heapq import nlargest


def word_counts(texts):
    """How often each run of a to z occurs in the texts."""
    return Counter(re.findall("[a-z]+", " ".join(texts).lower()))


def ratio(inside, outside):
    """A word's ratio, but for a factor that every word shares.

    Each chance is also divided by (words on its side + V), which
    cannot change the order.
    """
    return (inside + 1) / (outside + 1)


def telltale_words(tickets, topic, n):
    """The n words that most favour the topic, strongest first."""
    inside = word_counts(text for text, t in tickets if t == topic)
    outside = word_counts(text for text, t in tickets if t != topic)
    ratios = {w: ratio(inside[w], outside[w]) for w in inside + outside}
    return nlargest(n, ratios, key=ratios.get)
