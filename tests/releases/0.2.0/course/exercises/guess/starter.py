def guess(spans):
    raise NotImplementedError
