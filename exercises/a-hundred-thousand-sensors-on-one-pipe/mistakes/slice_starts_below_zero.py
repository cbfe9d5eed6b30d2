"""Near the low end of the pipe, your slice starts at a negative index. Python counts that from the
far end of the list, so the nearest sensors go missing. Do not let the start fall below 0.
"""


def nearby(query, ordered, k):
    place = bisect_left(ordered, query)
    return ordered[place - k : place + k]
