import statistics


def best_exam(yours, everyone):
    z = {e: (yours[e] - statistics.mean(c)) / statistics.pstdev(c) for e, c in everyone.items()}
    e = max(z, key=lambda e: max(-1, z[e]))
    return e, z[e]
