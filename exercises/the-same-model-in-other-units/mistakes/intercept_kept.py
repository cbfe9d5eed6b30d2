"""You leave the intercept as it was. It is the prediction where every measurement is 0, and a shift
moves that place: 0 °F is not 0 °C."""

right_convert = convert


def convert(b, units):
    return [b[0], *right_convert(b, units)[1:]]
