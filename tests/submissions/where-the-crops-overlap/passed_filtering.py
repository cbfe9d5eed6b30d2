def overlap(first, second):
    shared = sorted(
        height
        for height in first + second
        if min(first) <= height <= max(first) and min(second) <= height <= max(second)
    )
    if shared:
        return [shared[0], shared[-1]]
