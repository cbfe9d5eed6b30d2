"""You count equal rents once. A rent that two houses share is twice as likely to be picked."""


def every_sample(rents, n):
    return product(set(rents), repeat=n)
