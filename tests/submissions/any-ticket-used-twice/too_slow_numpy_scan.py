import numpy as np


def first_repeat(tickets):
    numbers = np.array(tickets)
    for place, ticket in enumerate(numbers):
        if ticket in numbers[:place]:
            return ticket
