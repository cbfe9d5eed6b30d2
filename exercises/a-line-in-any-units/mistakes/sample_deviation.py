"""Your deviation divides by n − 1. You would reach the same line in the end, but at a different
pace. This exercise asks for the population deviation, which divides by n."""

from statistics import stdev

pstdev = stdev
