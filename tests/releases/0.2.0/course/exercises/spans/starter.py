def doubled(spans):
    raise NotImplementedError


def total(spans):
    raise NotImplementedError
