import re
from collections import Counter


def words(t):
    return re.findall("[a-z]+", t.lower())


def telltale_words(tickets, topic, n):
    a = Counter(w for t, label in tickets if label in topic for w in words(t))
    b = Counter(w for t, label in tickets if label not in topic for w in words(t))
    return sorted(a + b, key=lambda w: -(a[w] + 1) / (b[w] + 1))[:n]
