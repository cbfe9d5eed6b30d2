def p_value(seen, gaps):
    # The real deal counts as one of the deals.
    deals = [seen, *gaps]
    return sum(abs(gap) >= abs(seen) for gap in deals) / len(deals)
