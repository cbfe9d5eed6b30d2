"""Each song replaces the total."""


class Tally:
    def add(self, x):
        self.total = x
