from fractions import Fraction
from heapq import nsmallest
from math import dist


def predict_cones(hour, past_hours, cones_sold, k):
    pairs = nsmallest(k, zip((dist(hour, past) for past in past_hours), cones_sold))
    return Fraction(sum(cones for _, cones in pairs), k)
