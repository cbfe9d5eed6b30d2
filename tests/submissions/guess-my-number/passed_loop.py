def guesses(low, high, secret):
    said = []
    while secret not in said:
        said.append(low + int((high - low) / 2))
        if said[-1] > secret:
            high = said[-1] - 1
        else:
            low = said[-1] + 1
    return said
