def songs(rng, fewest=2):
    return rng.sample(range(1, 200), rng.size(fewest, 9))
