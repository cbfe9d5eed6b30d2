"""Reports for staff: a class's common mistakes, and the grader's errors."""
