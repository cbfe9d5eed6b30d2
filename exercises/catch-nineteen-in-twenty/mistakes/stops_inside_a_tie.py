"""Your threshold is right, but you stop counting as soon as enough of the ill are caught. Others
with the same score are flagged too, and they change the precision."""


def pick_threshold(scores, is_ill):
    caught = 0
    patients = sorted(zip(scores, is_ill), reverse=True)
    for flagged, (score, ill) in enumerate(patients, start=1):
        caught += ill
        if caught / sum(is_ill) >= 0.95:
            return score, caught / flagged
    return None
