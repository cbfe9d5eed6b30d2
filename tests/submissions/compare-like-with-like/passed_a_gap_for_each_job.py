from collections import defaultdict


def fair_gap(jobs):
    hours = defaultdict(list)
    for kind, is_new, taken in jobs:
        hours[kind, is_new].append(taken)
    mean = {key: sum(values) / len(values) for key, values in hours.items()}
    gaps = [mean[k, True] - mean[k, False] for k, new, _ in jobs if (k, not new) in mean]
    return sum(gaps) / len(gaps)
