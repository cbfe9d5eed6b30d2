from fractions import Fraction
from string import ascii_lowercase


def word_probability(tickets, word, topic):
    count, total, vocabulary = 0, 0, set()
    for text, label in tickets:
        for each in "".join(c if c in ascii_lowercase else " " for c in text.lower()).split():
            vocabulary.add(each)
            total += label == topic
            count += label == topic and each == word
    return Fraction(count + 1, total + len(vocabulary))
