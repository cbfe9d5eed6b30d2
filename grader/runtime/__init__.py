"""What runs beside a learner's code, both in Pyodide and in the sandbox.

It is loaded there as the top-level package `runtime`, so it imports only relatively, and only
from the standard library.
"""
