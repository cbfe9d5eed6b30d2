class Tally:
    pass
