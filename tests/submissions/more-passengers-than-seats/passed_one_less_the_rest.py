def chance_of_too_many(tickets, seats, turn_up):
    chances = [1.0]
    for _ in range(tickets):
        chances = [a * (1 - turn_up) + b * turn_up for a, b in zip(chances + [0], [0] + chances)]
    return 1 - sum(chances[: seats + 1])
