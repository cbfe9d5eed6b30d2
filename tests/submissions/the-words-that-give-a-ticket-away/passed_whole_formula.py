import re


def words(text):
    return re.findall("[a-z]+", text.lower())


def telltale_words(tickets, topic, n):
    mine = [w for text, label in tickets if label == topic for w in words(text)]
    rest = [w for text, label in tickets if label != topic for w in words(text)]
    vocabulary = sorted(set(mine + rest))

    def chance(word, side):
        return (side.count(word) + 1) / (len(side) + len(vocabulary))

    return sorted(vocabulary, key=lambda w: chance(w, mine) / chance(w, rest), reverse=True)[:n]
