"""Code for the fork server and its children. Uses only the standard library and relative imports.

boot.py loads this folder as a top-level package, so nothing here can import from `grader`.
"""
