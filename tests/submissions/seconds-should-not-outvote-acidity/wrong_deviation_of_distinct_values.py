import statistics


def classify_brew(brew, brews, labels, k):
    columns = enumerate(zip(*brews))
    spreads = {at: statistics.pstdev(set(column)) for at, column in columns if len(set(column)) > 1}

    def distance(i):
        return sum(((brews[i][at] - brew[at]) / spread) ** 2 for at, spread in spreads.items())

    return statistics.mode(labels[i] for i in sorted(range(len(brews)), key=distance)[:k])
