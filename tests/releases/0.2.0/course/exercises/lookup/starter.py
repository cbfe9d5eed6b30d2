def name_of(line):
    raise NotImplementedError
