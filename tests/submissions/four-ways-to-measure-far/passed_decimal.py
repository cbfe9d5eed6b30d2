from decimal import Decimal
from math import isinf


def minkowski(x, z, p):
    gaps = [abs(Decimal(x[i]) - Decimal(z[i])) for i in range(len(x))]
    return max(gaps) if isinf(p) else sum(gap ** Decimal(p) for gap in gaps) ** (1 / Decimal(p))
