"""Tools for authors: checking a course, creating its files, and importing notebooks."""
