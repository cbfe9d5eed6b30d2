"""Only the winner comes back, so a slightly wrong formula shows only where the race is close.

These checks therefore score each text themselves, to keep it close and yet never nearly tied.
"""

from collections import Counter
from math import ceil, log

from tickets import GAPS, STRAY_WORDS, about, inbox, namesakes, some_topics, tidy, untidy, written

from grader import check

EQUIVALENT = {
    "sizes[topic] / len(tickets) -> sizes[topic] * len(tickets)": "Every score moves alike.",
}

FAIR = log(1.05)


class Race:
    """The topics' scores, as logarithms, in lists that follow `topics`."""

    def __init__(self, tickets):
        sizes = Counter(topic for _, topic in tickets)
        seen = {topic: Counter() for topic in sizes}
        for words, topic in tickets:
            seen[topic].update(words)
        self.topics = list(sizes)
        self.vocabulary = sorted(set().union(*seen.values()))
        self.start = [log(size) for size in sizes.values()]
        totals = [(counts, counts.total() + len(self.vocabulary)) for counts in seen.values()]
        self.steps = {w: [log((c[w] + 1) / total) for c, total in totals] for w in self.vocabulary}

    def scores(self, words, start=None):
        known = [self.steps[word] for word in words if word in self.steps]
        return [sum(column) for column in zip(start or self.start, *known)]


def winner(scores):
    return scores.index(max(scores))


def lead(scores):
    *_, second, first = sorted(scores)
    return first - second


def close_call(rng, race, length):
    """Known words, each the one of two candidates that keeps the race closer."""
    words, scores = [], race.start
    for _ in range(length):
        options = {w: race.scores([w], scores) for w in rng.choices(race.vocabulary, k=2)}
        words.append(min(options, key=lambda word: lead(options[word])))
        scores = options[words[-1]]
    return words


def comeback(rng, race, repeats):
    """A long text, and a run of one word that takes the runner-up past the leader."""
    # A short way to make up keeps the run short, and spares code that rescales as it multiplies.
    phrase = min((close_call(rng, race, 25) for _ in range(3)), key=lambda w: lead(race.scores(w)))
    scores = race.scores(phrase * repeats)
    *_, second, first = sorted(range(len(scores)), key=lambda at: scores[at])
    pull, word = max((step[second] - step[first], word) for word, step in race.steps.items())
    return phrase * repeats, [word] * ceil((lead(scores) + 2) / max(pull, 0.3))


def sort(code, rng, tickets_of, texts_of, style=tidy):
    """Draws until the fair texts have different winners, so that no constant answer passes."""
    while True:
        tickets = tickets_of(rng)
        race = Race(tickets)
        scored = [(words, race.scores(words)) for words in texts_of(race)]
        fair = [(words, winner(scores)) for words, scores in scored if lead(scores) > FAIR]
        if len({best for _, best in fair}) > 1:
            texts = [style(rng, words) for words, _ in fair]
            return code.sort_tickets(written(rng, tickets, style), texts)


def any_desk(rng):
    return inbox(rng, some_topics(rng), extra=rng.size(0, 10))


def lopsided_desk(rng):
    """One topic has the most tickets, some of them alike, and another the most words."""
    busy, wordy, *others = rng.sample(["billing", *namesakes(rng)], rng.size(2, 3))
    short = [(about(rng, busy, 1), busy)] * rng.randint(3, 4)
    return [(about(rng, wordy, rng.size(7, 16)), wordy), *short, *inbox(rng, others, extra=0)]


@check("Sorts tickets that are plainly about one topic", cases=4)
def plain(code, rng):
    def texts(race):
        # The first text comes again, and must be answered again.
        each = [about(rng, topic, rng.size(3, 9)) for topic in race.topics]
        return [*rng.sample(each, len(each)), each[0]]

    return sort(code, rng, any_desk, texts)


@check("Weighs each topic by its share of the tickets", cases=8)
def priors(code, rng):
    def texts(race):
        return [close_call(rng, race, rng.randint(1, 4)) for _ in range(rng.size(2, 12))]

    return sort(code, rng, lopsided_desk, texts)


@check("Settles close calls by the smoothed chance of every word", cases=12)
def smoothing(code, rng):
    def texts(race):
        return [close_call(rng, race, rng.size(4, 20)) for _ in range(rng.size(2, 6))]

    return sort(code, rng, lopsided_desk if rng.case % 3 else any_desk, texts)


@check("Skips words that are in no ticket", cases=10)
def unknown(code, rng):
    def padded(words):
        words += rng.sample(STRAY_WORDS, rng.size(2, 8))
        return rng.sample(words, len(words))

    def texts(race):
        calls = [close_call(rng, race, rng.size(2, 20)) for _ in range(rng.size(2, 8))]
        return [padded(words) for words in [*calls, []]]

    return sort(code, rng, lopsided_desk, texts)


@check("Finds words whatever their case and punctuation", cases=len(GAPS) + 1)
def punctuation(code, rng):
    if rng.case == len(GAPS):
        # Splitting at punctuation leaves empty strings, which would sway "?!" if they were words.
        (busy, rare), (one, other) = some_topics(rng)[:2], rng.sample(STRAY_WORDS, 2)
        tickets = [(f"({other})", rare), (one, busy), (one, busy)]
        return code.sort_tickets(tickets, ["?!", f"{other} {other}"])

    def texts(race):
        # Six words, so that no text is a ticket over again. The last has no words at all.
        each = [about(rng, topic, 6) for topic in race.topics]
        return [*each, *(close_call(rng, race, 6) for _ in range(rng.size(0, 4))), []]

    return sort(code, rng, lopsided_desk, texts, untidy)


@check("Copes with texts of thousands of words", cases=2, seconds=10)
def long_texts(code, rng):
    def in_order(rng):
        """When every product is 0.0, the first topic met and the first by name agree."""
        return sorted(lopsided_desk(rng), key=lambda ticket: ticket[1])

    def texts(race):
        body, run = comeback(rng, race, 120 if rng.case == 1 else rng.size(24, 120))
        # The deciding words come first or last, so that neither end can be left unread.
        return [body, run + body if rng.case == 1 else body + run]

    return sort(code, rng, in_order, texts)
