def mean(rings):
    raise NotImplementedError
