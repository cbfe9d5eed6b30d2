"""Formats numbers for messages and pages."""


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun: "1 day", "2 days"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
