"""Support tickets, for the Naive Bayes exercises. Here a ticket's text is still a list of words."""

# Some words hold others ("pay", "payment"), which catches a search for substrings.
TOPIC_WORDS = {
    "billing": ["refund", "card", "pay", "payment", "refunded"],
    "delivery": ["parcel", "late", "box", "lost", "later"],
    "delivery abroad": ["customs", "border", "duty", "tax", "taxes"],
    "login": ["password", "locked", "code", "reset", "pass"],
    "repairs": ["broken", "screen", "leak", "crack", "cracked"],
}
# These catch code that drops short or common words.
COMMON_WORDS = ["my", "a", "the", "i", "is", "help"]
# No ticket holds these, unless a check puts them there.
STRAY_WORDS = ["hello", "thanks", "urgent", "sorry", "again", "today", "dear", "why"]

# Each catches another near miss at "runs of a to z": split, strip, \w, isalpha, and so on.
GAPS = [", ", "! ", "-", "'", "2", "_", "/", "\n", "...", " 404 ", "—", "é"]


def some_topics(rng, fewest=2):
    return rng.sample(list(TOPIC_WORDS), rng.size(fewest, len(TOPIC_WORDS)))


def namesakes(rng):
    """Two topics, each first in turn. One's name holds the other's, which catches `in` for `==`."""
    return ["delivery abroad", "delivery"] if rng.case % 2 else ["delivery", "delivery abroad"]


def about(rng, topic, length):
    """Words that mostly belong to the topic."""
    stray = rng.choice(TOPIC_WORDS[rng.choice(list(TOPIC_WORDS))])
    pool = [*TOPIC_WORDS[topic] * 2, stray, *rng.sample(COMMON_WORDS, 3)]
    return rng.choices(pool, k=length)


def inbox(rng, topics, extra):
    """A ticket for each topic and `extra` more, as (words, topic)."""
    owners = [*topics, *rng.choices(topics, k=extra)]
    rng.shuffle(owners)
    return [(about(rng, topic, rng.randint(2, 5)), topic) for topic in owners]


def tidy(rng, words):
    """Lower case and single spaces, so that any way of finding words will do."""
    return " ".join(words)


def untidy(rng, words):
    """Mixed case, with the gap whose turn it is between the words."""
    cased = [rng.choice([word, word.title(), word.upper()]) for word in words]
    return GAPS[rng.case % len(GAPS)].join(cased) + rng.choice(["", ".", "?", "!", " #7"])


def written(rng, tickets, style=tidy):
    """The tickets as a learner gets them: (text, topic)."""
    return [(style(rng, words), topic) for words, topic in tickets]
