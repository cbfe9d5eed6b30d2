import re


def words(text):
    return re.findall("[a-z]+", text.lower())


def telltale_words(tickets, topic, n):
    mine = [w for text, label in tickets if label == topic for w in words(text)]
    rest = [w for text, label in tickets if label != topic for w in words(text)]
    vocabulary = sorted(set(mine + rest))

    def chance(word, side):
        return (side.count(word) + 1) / (len(side) + len(vocabulary))

    others = {label for _, label in tickets} - {topic}
    sides = [[w for text, label in tickets if label == t for w in words(text)] for t in others]
    return sorted(vocabulary, key=lambda w: max(chance(w, s) for s in sides) / chance(w, mine))[:n]
