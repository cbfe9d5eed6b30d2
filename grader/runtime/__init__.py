"""The code that runs in the same process as a learner's code, in Pyodide and in the sandbox.

Both load this folder as the top-level package `runtime`. Its modules must therefore import each
other by relative imports, and import nothing else but the standard library.
"""
