from statistics import median as median_price  # noqa: F401
