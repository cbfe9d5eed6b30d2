def moving_means(visitors, width):
    total = sum(visitors[:width])
    means = [total / width]
    for leaving, arriving in zip(visitors, visitors[width:]):
        total += arriving - leaving
        means.append(total / width)
    return means
