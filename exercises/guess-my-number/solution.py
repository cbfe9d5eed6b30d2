def guesses(low, high, secret):
    """Every guess of a binary search, ending with the secret."""
    guess = (low + high) // 2
    if guess < secret:
        return [guess, *guesses(guess + 1, high, secret)]
    if guess > secret:
        return [guess, *guesses(low, guess - 1, secret)]
    return [guess]
