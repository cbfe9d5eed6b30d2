def mean(values):
    return sum(values) / len(values)


def line_vs_guess(x_train, y_train, x_test, y_test):
    mx, my = mean(x_train), mean(y_train)
    top = sum((x - mx) * (y - my) for x, y in zip(x_train, y_train))
    slope = top / sum((x - mx) ** 2 for x in x_train)
    predictions = [my + slope * (x - mx) for x in x_test]
    line = mean([(p - y) ** 2 for p, y in zip(predictions, y_test)])
    middle = sorted(y_train)[len(y_train) // 2]
    guess = mean([(middle - y) ** 2 for y in y_test])
    return line, guess
