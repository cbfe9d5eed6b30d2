"""Your variance divides by the number of resamples. Divide by one less, as `stdev` does."""

from statistics import pstdev

stdev = pstdev
