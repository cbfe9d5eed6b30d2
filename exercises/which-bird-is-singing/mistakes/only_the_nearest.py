"""You always give the species of the one nearest recording, whatever k is. One odd recording can
then decide the answer. Let all k of the nearest vote.
"""


def winner(voters):
    return voters[0]
