"""You leave out the prior, so a rare topic starts level with a common one. Before any word is read,
each topic's score should reflect its share of the tickets."""


def log_priors(tickets):
    return {topic: 0 for _, topic in tickets}
