import statistics


def classify_brew(brew, brews, labels, k):
    columns = enumerate(zip(*brews))
    spreads = {at: statistics.pstdev(column) for at, column in columns if column[0] != column[-1]}

    def distance(i):
        return sum(((brews[i][at] - brew[at]) / spread) ** 2 for at, spread in spreads.items())

    return statistics.mode(labels[i] for i in sorted(range(len(brews)), key=distance)[:k])
