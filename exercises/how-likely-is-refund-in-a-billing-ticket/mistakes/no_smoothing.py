"""You return the word's plain share of the topic, so a word that the topic has never used gets 0.
In Naive Bayes one such word would rule the topic out. Smooth the top and the bottom."""


def word_probability(tickets, word, topic):
    seen = words_in(tickets, topic)
    return seen.count(word) / len(seen)
