"""A class of made-up learners, for `etude demo`. Their code is made up; its grading is real."""
