from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby


@dataclass
class Model:
    counts: dict = field(default_factory=lambda: defaultdict(Counter))

    def learn(self, text, topic):
        runs = groupby(text.lower(), key=lambda c: "a" <= c <= "z")
        self.counts[topic].update("".join(run) for is_word, run in runs if is_word)


def word_probability(tickets, word, topic):
    model = Model()
    for ticket in tickets:
        model.learn(*ticket)
    size = len(sum(model.counts.values(), Counter()))
    print("V is", size)
    return (model.counts[topic][word] + 1) / (model.counts[topic].total() + size)
