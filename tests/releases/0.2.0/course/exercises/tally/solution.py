class Tally:
    total = 0

    def add(self, x):
        self.total += x
