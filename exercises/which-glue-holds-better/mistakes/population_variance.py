"""Your variances divide by n. The joints are samples, so divide by n − 1."""

from statistics import pvariance

variance = pvariance
