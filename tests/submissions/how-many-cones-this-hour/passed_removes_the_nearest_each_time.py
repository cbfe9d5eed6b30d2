def predict_cones(hour, past_hours, cones_sold, k):
    squares = [sum((a - b) ** 2 for a, b in zip(hour, past)) for past in past_hours]
    total = 0
    for _ in range(k):
        at = squares.index(min(squares))
        print("taking", squares.pop(at))
        total += cones_sold.pop(at) / k
    return total
