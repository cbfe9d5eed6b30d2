import re


def words(text):
    """The runs of a to z in the lower-cased text."""
    return re.findall("[a-z]+", text.lower())


def vocabulary(tickets):
    """The different words in all the tickets."""
    return {word for text, _ in tickets for word in words(text)}


def words_in(tickets, topic):
    """Every word in the topic's tickets, repeats included."""
    return [word for text, label in tickets if label == topic for word in words(text)]


def word_probability(tickets, word, topic):
    """The chance of the word given the topic, with add-one smoothing."""
    seen = words_in(tickets, topic)
    return (seen.count(word) + 1) / (len(seen) + len(vocabulary(tickets)))
