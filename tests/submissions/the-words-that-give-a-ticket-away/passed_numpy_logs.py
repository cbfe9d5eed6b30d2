import re

import numpy as np


def telltale_words(tickets, topic, n):
    found = [(w, t != topic) for text, t in tickets for w in re.findall("[a-z]+", text.lower())]
    vocabulary, columns = np.unique([w for w, _ in found], return_inverse=True)
    counts = np.ones((2, len(vocabulary)))
    np.add.at(counts, ([int(side) for _, side in found], columns), 1)
    logs = np.log(counts / counts.sum(axis=1, keepdims=True))
    return vocabulary[np.argsort(logs[1] - logs[0])[:n]]
