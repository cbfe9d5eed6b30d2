def next_buses(departures, arrivals):
    def search(arrival, low, high):
        if low > high:
            return departures[low] if low < len(departures) else None
        middle = (low + high) // 2
        if departures[middle] < arrival:
            return search(arrival, middle + 1, high)
        return search(arrival, low, middle - 1)

    return [search(arrival, 0, len(departures) - 1) for arrival in arrivals]
