from statistics import multimode


def modes(sizes):
    return sorted(multimode(sizes))
