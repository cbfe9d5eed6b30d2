"""You use s / √n, which is the standard error of the mean. For the median, resample."""


def median_error(earnings):
    return stdev(earnings) / len(earnings) ** 0.5
