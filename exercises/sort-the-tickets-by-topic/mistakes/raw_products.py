"""You multiply the chances themselves. After a few hundred words the product is too small for a
float, every topic scores 0.0, and the first one wins. Work with logarithms, which add."""

from math import exp


def sort_tickets(tickets, texts):
    vocabulary = {word for text, _ in tickets for word in words(text)}
    priors = log_priors(tickets)
    chances = {topic: log_chances(tickets, topic, vocabulary) for topic in priors}

    def product(said, topic):
        return exp(priors[topic] + log_likelihood(said, chances[topic]))

    return [max(priors, key=lambda topic: product(words(text), topic)) for text in texts]
