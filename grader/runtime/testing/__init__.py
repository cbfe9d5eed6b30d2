"""Runs pytest, unittest and doctest files from memory, in a sandboxed child of their own.

`entry.tests` starts a run. The code under test is in another child, behind `boundary`. That child
can write to the working folder, so nothing here imports or trusts anything in it.
"""
