"""Your V counts only the words that this topic uses. Smoothing adds 1 for every word that any topic
uses, so V must count the different words in all the tickets."""


def word_probability(tickets, word, topic):
    seen = words_in(tickets, topic)
    return (seen.count(word) + 1) / (len(seen) + len(set(seen)))
