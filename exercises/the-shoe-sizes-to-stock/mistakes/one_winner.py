"""When several sizes tie, you return only the first that you met. Find the highest count, then
every size that has it."""


def modes(sizes):
    return [max(sizes, key=sizes.count)]
