import numpy as np


def steadiest(routes):
    return sorted((np.std(times), name) for name, times in routes.items())[0][1]
