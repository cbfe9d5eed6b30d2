"""You give each topic its own V, the number of different words that it uses. That favours topics
with few words. There is one vocabulary, from all the tickets, and one V for every topic."""


def log_chances(tickets, topic, vocabulary):
    seen = Counter(word for text, label in tickets if label == topic for word in words(text))
    return {word: log((seen[word] + 1) / (seen.total() + len(seen))) for word in vocabulary}
