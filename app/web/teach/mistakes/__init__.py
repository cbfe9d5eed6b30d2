"""The pages on what a class gets wrong."""
