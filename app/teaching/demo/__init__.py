"""A class of made-up learners for `etude demo`. Their code is generated, but really graded."""
