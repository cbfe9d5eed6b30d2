"""Your estimates are right, but the work for each query seems to grow with the number of sensors.
Anything that goes through them all, such as sorting, nsmallest, index or a numpy subtraction, must
stay out of the loop. Sort once, then find each query's place by binary search.
"""


def nearby(query, ordered, k):
    return ordered
