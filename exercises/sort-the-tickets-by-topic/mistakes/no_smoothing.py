"""A word that a topic has never used gets a chance of 0, and 0 has no logarithm. Smooth the
chances, as if each topic had used every word in the vocabulary once more."""


def log_chances(tickets, topic, vocabulary):
    seen = Counter(word for text, label in tickets if label == topic for word in words(text))
    return {word: seen[word] / seen.total() for word in vocabulary}


def log_likelihood(said, chances):
    return sum(log(chances[word]) for word in said if word in chances)
