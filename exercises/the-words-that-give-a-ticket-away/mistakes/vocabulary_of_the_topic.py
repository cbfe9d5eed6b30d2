"""You rank only the words that the topic uses. After smoothing, every word in the tickets has a
ratio, and one that the topic never uses can beat one that the rest use far more."""


def telltale_words(tickets, topic, n):
    inside = word_counts(text for text, label in tickets if label == topic)
    outside = word_counts(text for text, label in tickets if label != topic)
    return nlargest(n, inside, key=lambda word: ratio(inside[word], outside[word]))
