import re

import numpy as np


def sort_tickets(tickets, texts):
    split = re.compile("[a-z]+").findall
    vocabulary = sorted({w for text, _ in tickets for w in split(text.lower())})

    def matrix(some):
        return np.array([[split(t.lower()).count(w) for w in vocabulary] for t in some])

    labels = np.array([topic for _, topic in tickets])
    topics, sizes = np.unique(labels, return_counts=True)
    X = matrix([text for text, _ in tickets])
    counts = np.array([X[labels == topic].sum(axis=0) + 1 for topic in topics])
    logs = np.log(counts / counts.sum(axis=1, keepdims=True))
    return topics[(matrix(texts) @ logs.T + np.log(sizes)).argmax(axis=1)]
