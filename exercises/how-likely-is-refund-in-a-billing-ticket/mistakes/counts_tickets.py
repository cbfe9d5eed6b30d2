"""You count the tickets that hold the word. The formula counts the word's occurrences, so a ticket
that says it twice adds 2."""


def word_probability(tickets, word, topic):
    count = sum(word in words(text) for text, label in tickets if label == topic)
    return (count + 1) / (len(words_in(tickets, topic)) + len(vocabulary(tickets)))
