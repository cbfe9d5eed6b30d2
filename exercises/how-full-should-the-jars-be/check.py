from grader import check

LABELS = [227, 250, 340, 454, 500]


@check("Finds the share of light jars", cases=6)
def light(code, rng):
    label, sigma = rng.choice(LABELS), rng.randint(4, 16) / 2
    extra = rng.randint(1, int(3 * sigma))
    return code.share_light(label - extra if rng.case % 3 == 2 else label + extra, sigma, label)


@check("Finds the setting for a share", cases=6)
def setting(code, rng):
    share = rng.randint(55, 90) / 100 if rng.case % 3 == 2 else rng.randint(1, 100) / 1000
    return code.setting_for(share, rng.randint(4, 16) / 2, rng.choice(LABELS))
