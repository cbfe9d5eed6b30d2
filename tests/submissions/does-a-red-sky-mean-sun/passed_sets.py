def chance(days, event, given):
    with_event = {i for i, day in enumerate(days) if event in day}
    with_given = {i for i, day in enumerate(days) if given in day}
    try:
        return len(with_event & with_given) / len(with_given)
    except ZeroDivisionError:
        return None
