import re


def words(text):
    return re.findall("[a-z]+", text.lower())


def telltale_words(tickets, topic, n):
    mine = [w for text, label in tickets if label == topic for w in words(text)]
    rest = [w for text, label in tickets if label != topic for w in words(text)]
    vocabulary = sorted(set(mine + rest))

    def chance(word, side):
        return (side.count(word) + 1) / (len(side) + len(vocabulary))

    telling = [w for w in vocabulary if chance(w, mine) > chance(w, rest)]
    return sorted(telling, key=lambda w: chance(w, mine) / chance(w, rest), reverse=True)[:n]
