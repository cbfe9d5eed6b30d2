from pathlib import Path


def seconds():
    return int(Path("seconds.txt").read_text())
