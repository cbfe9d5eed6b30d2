import re


def words(text):
    """The runs of a to z in the lower-cased text."""
    return re.findall("[a-z]+", text.lower())


def vocabulary(tickets):
    """The different words in all the tickets."""
    return {word for text, _ in tickets for word in words(text)}


def words_in(tickets, topic):
    """Every word in the topic's tickets, repeats included."""
    texts = [text for text, label in tickets if label == topic]
    return [word for text in texts for word in words(text)]


def word_probability(tickets, word, topic):
    """The smoothed chance of the word, given the topic."""
    seen = words_in(tickets, topic)
    total = len(seen) + len(vocabulary(tickets))
    return (seen.count(word) + 1) / total
