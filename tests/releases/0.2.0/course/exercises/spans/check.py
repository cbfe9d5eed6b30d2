import numpy as np
import pandas as pd

from grader import check


@check("Doubles an array and a table", cases=1, arrays=True)
def doubles(code, rng):
    spans = np.array([rng.randint(1, 99), 15])
    return code.doubled(spans), code.doubled(pd.DataFrame({"span": spans}))


@check("Keeps up", cases=2, slowdown=100, growth=100)
def keeps_up(code, rng):
    return code.total([rng.randint(1, 9)] * (1000, 2000)[rng.case % 2])
