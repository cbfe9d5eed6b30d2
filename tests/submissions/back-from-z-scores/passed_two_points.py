def unscale(a, b, x_stats, y_stats):
    def bill(area):
        return y_stats[0] + y_stats[1] * (a + b * (area - x_stats[0]) / x_stats[1])

    return [bill(0), bill(1) - bill(0)]
