import re
from collections import Counter
from math import log


def words(text):
    """The runs of a to z in the lower-cased text."""
    return re.findall("[a-z]+", text.lower())


def log_priors(tickets):
    """The logarithm of each topic's share of the tickets."""
    sizes = Counter(topic for _, topic in tickets)
    return {topic: log(sizes[topic] / len(tickets)) for topic in sizes}


def log_chances(tickets, topic, vocabulary):
    """The log of each word's smoothed chance, given the topic."""
    texts = [text for text, label in tickets if label == topic]
    seen = Counter(word for text in texts for word in words(text))
    total = seen.total() + len(vocabulary)
    return {w: log((seen[w] + 1) / total) for w in vocabulary}


def log_likelihood(said, chances):
    """The logarithm of the product of the known words' chances."""
    return sum(chances[word] for word in said if word in chances)


def sort_tickets(tickets, texts):
    """The likeliest topic of each text, by Naive Bayes."""
    vocabulary = {word for text, _ in tickets for word in words(text)}
    priors = log_priors(tickets)
    chances = {t: log_chances(tickets, t, vocabulary) for t in priors}

    def likeliest(said):
        fit = {t: log_likelihood(said, chances[t]) for t in priors}
        return max(priors, key=lambda t: priors[t] + fit[t])

    return [likeliest(words(text)) for text in texts]
