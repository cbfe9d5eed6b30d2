from grader import changes, check


def sales(rng, count):
    """Different prices, with the dearest in the middle, where only unsorted code looks."""
    # Odd and even take turns in order of size, so the mean of the middle two ends in a half.
    prices = [90 + 21 * rank + 2 * rng.randrange(10) for rank in range(count)]
    dearest = prices.pop() + 2 * rng.randint(100, 400)
    rng.shuffle(prices)
    prices.insert(count // 2, dearest)
    return prices


@check("Finds the middle of an odd count", cases=8)
def odd(code, rng):
    return code.median_price(sales(rng, 1 if rng.case == 2 else 2 * rng.size(1, 20) + 1))


@check("Goes half way between the middle two of an even count", cases=8)
def even(code, rng):
    return code.median_price(sales(rng, 2 if rng.case == 2 else 2 * rng.size(2, 20)))


@check("Counts every sale, and leaves the list as it was", cases=6)
def repeats(code, rng):
    prices = sales(rng, rng.size(3, 20))
    prices += [min(prices)] * 2
    return code.median_price(prices), changes(code.median_price, prices)
