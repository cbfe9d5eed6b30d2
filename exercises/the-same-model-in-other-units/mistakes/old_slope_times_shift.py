"""You correct the intercept with the old coefficients. The shift is in the new units, so multiply
it by the new coefficient."""

right_convert = convert


def convert(b, units):
    correction = sum(old * shift for old, (_, shift) in zip(b[1:], units))
    return [b[0] - correction, *right_convert(b, units)[1:]]
