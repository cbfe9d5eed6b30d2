import numpy as np


def first_repeat(tickets):
    numbers, same = np.array(tickets, np.int32), np.empty(len(tickets), bool)
    for place, ticket in enumerate(tickets):
        if np.count_nonzero(np.equal(numbers[:place], ticket, out=same[:place])):
            return ticket
