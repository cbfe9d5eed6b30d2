from collections import Counter


def modes(sizes):
    """All the commonest sizes, smallest first."""
    counts = Counter(sizes)
    most = max(counts.values())
    return sorted(size for size in counts if counts[size] == most)
