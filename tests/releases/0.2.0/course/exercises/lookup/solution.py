from pathlib import Path


def name_of(line):
    return Path("names.txt").read_text().split()[line]
