"""Your tied votes go to the species that comes first in the alphabet. That happens when the names
get sorted, as they do in np.unique. A tie should go to the tied species whose recording is nearest.
"""


def winner(voters):
    return max(sorted(voters), key=voters.count)
