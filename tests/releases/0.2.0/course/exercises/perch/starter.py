class Full(Exception):
    pass


class Perch:
    pass


def line_up(birds):
    raise NotImplementedError


def call(bird):
    raise NotImplementedError


def loudest(birds, volume):
    raise NotImplementedError


def next_day(day):
    raise NotImplementedError
