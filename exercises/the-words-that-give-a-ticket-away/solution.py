import re
from collections import Counter
from heapq import nlargest


def word_counts(texts):
    """How often each run of a to z occurs in the lower-cased texts."""
    return Counter(word for text in texts for word in re.findall("[a-z]+", text.lower()))


def ratio(inside, outside):
    """A word's ratio from its two counts, but for a factor that is the same for every word.

    Each chance is also divided by (words on its side + V), which cannot change the order.
    """
    return (inside + 1) / (outside + 1)


def telltale_words(tickets, topic, n):
    """The n words that most favour the topic over the rest, strongest first."""
    inside = word_counts(text for text, label in tickets if label == topic)
    outside = word_counts(text for text, label in tickets if label != topic)
    return nlargest(n, inside + outside, key=lambda word: ratio(inside[word], outside[word]))
