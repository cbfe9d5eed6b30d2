def minkowski(x, z, p):
    gaps = [abs(a - b) for a, b in zip(x, z)]
    return max(gaps) if p >= 100 else sum(gap**p for gap in gaps) ** (1 / p)
