"""When the vote is tied, you give the species of the nearest recording of all. But that species may
have lost the vote. Choose only among the species that tied for the most votes.
"""


def winner(voters):
    top = Counter(voters).most_common(2)
    if len(top) == 2 and top[0][1] == top[1][1]:
        return voters[0]
    return top[0][0]
