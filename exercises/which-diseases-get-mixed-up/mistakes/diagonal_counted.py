"""Your `worst` is the commonest pair of all, even when its two names are the same. Those patients
were diagnosed correctly. Look only at the pairs off the diagonal."""


def worst_mistake(counts):
    return max(sorted(counts), key=counts.get)
