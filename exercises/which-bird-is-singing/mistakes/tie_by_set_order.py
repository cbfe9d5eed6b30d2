"""You seem to pick the winner from a set of the names. A set forgets which came first, so a tied
vote is settled by chance. Keep the voters in order, nearest first, until you have a winner.
"""


def winner(voters):
    return max(set(voters), key=voters.count)
