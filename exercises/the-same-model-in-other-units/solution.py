def convert(b, units):
    """The coefficients that predict the same from the new units."""
    intercept, slopes = b[0], []
    for old, (scale, shift) in zip(b[1:], units):
        slope = old / scale
        slopes.append(slope)
        intercept -= slope * shift
    return [intercept, *slopes]
