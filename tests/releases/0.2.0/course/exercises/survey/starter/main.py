def minutes():
    raise NotImplementedError
