def seconds():
    raise NotImplementedError
