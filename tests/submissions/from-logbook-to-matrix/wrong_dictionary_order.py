def design(logbook, features, outcome):
    kept = [e for e in logbook if None not in [e[name] for name in [outcome, *features]]]
    return [[1] + [v for k, v in e.items() if k in features] for e in kept], [
        e[outcome] for e in kept
    ]
