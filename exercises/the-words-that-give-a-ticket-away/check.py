"""Tickets are dealt from each word's counts, (inside the topic, outside it), so no ratios tie."""

from itertools import product

from tickets import COMMON_WORDS, GAPS, TOPIC_WORDS, namesakes, some_topics, tidy, untidy, written

from grader import check

COUNTS = [pair for pair in product(range(6), repeat=2) if any(pair)]

# In each pair the first word wins, but loses to the near miss that is named.
CLOSE_PAIRS = [
    [(1, 0), (4, 2)],  # ranking by the chance in the topic, or by a difference
    [(6, 1), (2, 0)],  # adding less than 1, or nothing
    [(2, 0), (7, 2)],  # adding more than 1
    [(4, 1), (1, 0)],  # putting first the words that the rest never use
]


def ratio(pair):
    """Equal fractions of small whole numbers give equal floats."""
    return (pair[0] + 1) / (pair[1] + 1)


def counts_with(rng, needed, extra):
    """The needed counts and at most `extra` others, all of different ratios, highest first."""
    by_ratio = {ratio(pair): pair for pair in [*rng.sample(COUNTS, extra), *needed]}
    return sorted(by_ratio.values(), key=ratio, reverse=True)


def dealt(rng, words, topics, longest):
    """Tickets that hold just these words, going to the topics in turn."""
    words, tickets = rng.sample(words, len(words)), []
    while words:
        length = rng.randint(1, longest)
        tickets.append((words[:length], topics[len(tickets) % len(topics)]))
        words = words[length:]
    return tickets


def ask(code, rng, topics, counts, n, style=tidy, longest=6):
    topic, *others = topics
    names = [*COMMON_WORDS, *(word for each in topics for word in TOPIC_WORDS[each])]
    table = dict(zip(rng.sample(names, len(counts)), counts))
    inside = [word for word, (count, _) in table.items() for _ in range(count)]
    outside = [word for word, (_, count) in table.items() for _ in range(count)]
    tickets = dealt(rng, inside, [topic], longest) + dealt(rng, outside, others, longest)
    rng.shuffle(tickets)
    return code.telltale_words(written(rng, tickets, style), topic, n)


@check("Gives the n most telling words, highest first", cases=8)
def typical(code, rng):
    counts = counts_with(rng, [(3, 0), (1, 0), (0, 2)], rng.size(0, 10))
    topics = rng.sample(list(TOPIC_WORDS), 2)
    return ask(code, rng, topics, counts, n=1 if rng.case == 1 else rng.randint(2, 3))


@check("Ranks by the ratio of smoothed chances", cases=8)
def smoothed(code, rng):
    pair = CLOSE_PAIRS[rng.case % len(CLOSE_PAIRS)]
    counts = counts_with(rng, pair, rng.size(0, 6))
    return ask(code, rng, namesakes(rng), counts, n=counts.index(pair[1]) + 1)


@check("Pools all the other topics, and counts every ticket", cases=6)
def pooled(code, rng):
    # These ratios are close, so their order changes if some of the rest go uncounted.
    counts = counts_with(rng, [(1, 1), (2, 1), (3, 2), (4, 3)], rng.size(0, 8))
    # Tickets of one word often repeat, and are then lost to a set or a dictionary.
    longest = 1 if rng.case % 2 else 3
    return ask(code, rng, some_topics(rng, fewest=3), counts, len(counts), longest=longest)


@check("Ranks words that the topic never uses", cases=4)
def whole_vocabulary(code, rng):
    counts = counts_with(rng, [(2, 0), (0, 1), (1, 4)], rng.size(0, 6))
    return ask(code, rng, some_topics(rng), counts, n=counts.index((0, 1)) + 1 + rng.case % 2)


@check("Finds words whatever their case and punctuation", cases=len(GAPS))
def punctuation(code, rng):
    counts = counts_with(rng, [(4, 0), (2, 1), (1, 3)], rng.size(0, 8))
    return ask(code, rng, some_topics(rng), counts, len(counts), untidy)
