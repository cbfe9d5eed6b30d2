from fractions import Fraction


def curve_gradient(a, b, c, xs, ys):
    def loss(a, b, c):
        return Fraction(sum((a + b * x + c * x * x - y) ** 2 for x, y in zip(xs, ys))) / len(xs)

    return [
        (loss(a + i, b + j, c + k) - loss(a - i, b - j, c - k)) / 2
        for i, j, k in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    ]
