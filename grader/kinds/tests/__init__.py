"""The kinds of exercise that are graded by running pytest, unittest or doctest files.

`suite` holds one folder of tests and what they did with the solution. `run_tests` runs them in the
sandbox, and `results` words what happened. `grader` is the entry point, and `verify` tests the
exercise itself. In `write_tests`, the tests are the learner's and the code is the author's.
"""
