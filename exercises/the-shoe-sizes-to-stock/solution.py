from collections import Counter


def modes(sizes):
    """All the commonest sizes, smallest first."""
    counts = Counter(sizes)
    most = max(counts.values())
    return sorted(size for size, count in counts.items() if count == most)
