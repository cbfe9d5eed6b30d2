import re

import numpy as np


def word_probability(tickets, word, topic):
    found = [(w, t) for text, t in tickets for w in re.split("[^a-z]", text.lower()) if w]
    words, topics = np.array(found).T
    smoothed = np.array([np.sum((words == w) & (topics == topic)) + 1 for w in np.unique(words)])
    return (smoothed / smoothed.sum())[np.unique(words) == word][0]
