from itertools import permutations

from tickets import GAPS, STRAY_WORDS, TOPIC_WORDS, inbox, namesakes, some_topics, untidy, written

from grader import check


def desk(rng):
    """Some tickets, and the topic to ask about."""
    topics = some_topics(rng)
    return inbox(rng, topics, extra=rng.size(0, 20)), topics[0]


@check("Finds the smoothed chance of a word in a topic")
def typical(code, rng):
    tickets, _ = desk(rng)
    words, topic = rng.choice(tickets)
    return code.word_probability(written(rng, tickets), rng.choice(words), topic)


@check("Gives a small chance to a word that only other topics use", cases=6)
def unseen(code, rng):
    tickets, topic = desk(rng)
    word = rng.choice(STRAY_WORDS)
    elsewhere = rng.choice([words for words, label in tickets if label != topic])
    elsewhere.append(word)
    return code.word_probability(written(rng, tickets), word, topic)


@check("Counts every repeat, and matches whole words and whole topics only", cases=6)
def repeats(code, rng):
    topic, other = namesakes(rng)
    tickets = inbox(rng, [topic, other], extra=rng.size(0, 20))
    word, longer = next((a, b) for a, b in permutations(TOPIC_WORDS[topic], 2) if a in b)
    words = [word, longer, word]
    # The same text, twice here and once elsewhere, is lost to a set or a dictionary of tickets.
    tickets += [(words, topic), (words, topic), (words, other)]
    return code.word_probability(written(rng, tickets), word, topic)


@check("Finds words whatever their case and punctuation", cases=len(GAPS))
def punctuation(code, rng):
    tickets, topic = desk(rng)
    twice, once = rng.sample(STRAY_WORDS, 2)
    # One ticket may have no words at all, where splitting leaves an empty string.
    texts = written(rng, [*tickets, ([twice, once, twice], topic), ([], topic)], untidy)
    # Code that finds neither word gives both one chance, so it cannot be right by luck.
    return [code.word_probability(texts, word, topic) for word in (twice, once)]
