"""The kind of exercise that is graded by the seeded checks in a `check.py`.

`suite` runs each check on the solution and records its calls. `run_case` and `run_check` repeat
those calls on a submission. `grader` is the entry point, and `verify` tests the exercise itself.
"""
