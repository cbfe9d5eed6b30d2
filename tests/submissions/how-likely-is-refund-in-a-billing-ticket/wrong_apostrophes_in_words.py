import re


def words(text):
    return re.findall("[a-z']+", text.lower())


def word_probability(tickets, word, topic):
    everything = [w for text, _ in tickets for w in words(text)]
    mine = [w for text, label in tickets if label == topic for w in words(text)]
    return (mine.count(word) + 1) / (len(mine) + len(set(everything)))
