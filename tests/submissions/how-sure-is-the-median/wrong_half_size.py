import random
from statistics import median, pstdev


def median_error(earnings):
    return pstdev(median(random.choices(earnings, k=len(earnings) // 2)) for _ in range(2000))
