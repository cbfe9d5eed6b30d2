"""When two sensors are equally far from a query, you take the one at the higher position. It should
be the lower. Look at whether you compare with < or with <=.
"""


def nearest(query, ordered, k):
    return sorted(nearby(query, ordered, k), key=lambda p: (abs(p - query), -p))[:k]
