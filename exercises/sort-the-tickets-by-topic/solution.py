import re
from collections import Counter
from math import log


def words(text):
    """The runs of a to z in the lower-cased text."""
    return re.findall("[a-z]+", text.lower())


def log_priors(tickets):
    """The logarithm of each topic's share of the tickets."""
    sizes = Counter(topic for _, topic in tickets)
    return {topic: log(size / len(tickets)) for topic, size in sizes.items()}


def log_chances(tickets, topic, vocabulary):
    """The logarithm of each word's smoothed chance, given the topic."""
    seen = Counter(word for text, label in tickets if label == topic for word in words(text))
    total = seen.total() + len(vocabulary)
    return {word: log((seen[word] + 1) / total) for word in vocabulary}


def log_likelihood(said, chances):
    """The logarithm of the product of the known words' chances."""
    return sum(chances[word] for word in said if word in chances)


def sort_tickets(tickets, texts):
    """The likeliest topic of each text, by Naive Bayes."""
    vocabulary = {word for text, _ in tickets for word in words(text)}
    priors = log_priors(tickets)
    chances = {topic: log_chances(tickets, topic, vocabulary) for topic in priors}

    def likeliest(said):
        return max(priors, key=lambda topic: priors[topic] + log_likelihood(said, chances[topic]))

    return [likeliest(words(text)) for text in texts]
