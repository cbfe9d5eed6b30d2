from statistics import mode, stdev


def classify_brew(brew, brews, labels, k):
    def squared(row):
        total = 0
        for j in range(len(brew)):
            deviation = stdev([other[j] for other in brews])
            if deviation != 0:
                total += ((row[j] - brew[j]) / deviation) ** 2
        return total

    return mode([label for _, label in sorted(zip(map(squared, brews), labels))][:k])
