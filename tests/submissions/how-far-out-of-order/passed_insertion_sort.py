def swaps_needed(books):
    count = 0
    for i in range(len(books)):
        while i and books[i - 1] > books[i]:
            books[i - 1], books[i] = books[i], books[i - 1]
            i -= 1
            count += 1
    return count
