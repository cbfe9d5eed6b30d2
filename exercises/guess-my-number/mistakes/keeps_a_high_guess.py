"""After a guess that is too high, you leave that guess among the possible numbers. It has just been
ruled out, so the range should end one below it."""


def guesses(low, high, secret):
    guess = (low + high) // 2
    if guess < secret:
        return [guess, *guesses(guess + 1, high, secret)]
    if guess > secret:
        return [guess, *guesses(low, guess, secret)]
    return [guess]
