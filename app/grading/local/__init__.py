"""The workers on this machine, and the order in which they run code."""
