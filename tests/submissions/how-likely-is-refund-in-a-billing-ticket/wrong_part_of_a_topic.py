import re


def words(t):
    return re.findall("[a-z]+", t.lower())


def word_probability(tickets, word, topic):
    V = {w for t, label in tickets for w in words(t)}
    own = [w for t, label in tickets if topic in label for w in words(t)]
    return (own.count(word) + 1) / (len(own) + len(V))
