def search(at, query, low, high):
    if low >= high:
        return low
    middle = (low + high) // 2
    if at[middle] < query:
        return search(at, query, middle + 1, high)
    return search(at, query, low, middle)


def estimate_readings(positions, readings, queries, k):
    order = sorted(range(len(positions)), key=positions.__getitem__)
    at, values = [positions[i] for i in order], [readings[i] for i in order]
    estimates = []
    for query in queries:
        left = right = search(at, query, 0, len(at))
        while right - left < k:
            if right == len(at) or (left > 0 and query - at[left - 1] <= at[right] - query):
                left -= 1
            else:
                right += 1
        estimates.append(sum(values[left:right]) / k)
    return estimates
