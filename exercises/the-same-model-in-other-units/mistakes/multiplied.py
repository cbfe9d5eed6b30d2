"""You multiply each coefficient by its scale. When a measurement's numbers get larger, each unit
must count for less, so divide."""

right_convert = convert


def convert(b, units):
    return right_convert(b, [(1 / scale, shift) for scale, shift in units])
