def longest(xs):
    raise NotImplementedError
