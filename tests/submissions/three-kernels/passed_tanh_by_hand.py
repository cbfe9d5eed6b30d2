from math import e


def gram(X, Z, kernel, gamma, degree, coef0):
    table = []
    for x in X:
        table.append([])
        for z in Z:
            inner, apart = coef0, 0
            for i in range(len(x)):
                inner += gamma * x[i] * z[i]
                apart += (x[i] - z[i]) ** 2
            if kernel == "poly":
                value = 1
                for _ in range(degree):
                    value *= inner
            elif kernel == "rbf":
                value = e ** (-gamma * apart)
            else:
                value = (e ** (2 * inner) - 1) / (e ** (2 * inner) + 1)
            table[-1].append(value)
    print(table)
    return table
