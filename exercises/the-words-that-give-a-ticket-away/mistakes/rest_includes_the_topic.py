"""You compare the topic with all the tickets, its own included. The rest is the tickets of the
other topics only."""


def ratio(inside, outside):
    return (inside + 1) / (inside + outside + 1)
