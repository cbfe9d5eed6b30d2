"""From a stored submission to its verdict. `service.Grading` is the way in."""
