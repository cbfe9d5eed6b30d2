def minkowski(x, z, p):
    gaps = [max(a, b) - min(a, b) for a, b in zip(x, z)]
    largest = max(gaps)
    return largest and largest * sum((gap / largest) ** p for gap in gaps) ** (1 / p)
