"""Your list stops one short. The right guess is a guess too, so note it before you leave the
loop."""


def guesses(low, high, secret):
    made = []
    while (guess := (low + high) // 2) != secret:
        made.append(guess)
        low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
    return made
