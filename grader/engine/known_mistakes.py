"""Reads the files in an exercise's `mistakes/`: the code to run, and the message for learners."""

import ast
import inspect

from grader.exercise import Exercise, Files


def mistake_files(exercise: Exercise, name: str, is_program: bool = False) -> Files:
    """Returns the solution with a known mistake in it. A program's mistake replaces it."""
    if is_program or "programs" in exercise.kinds:
        return {**exercise.solution_files, exercise.program_file: exercise.mistakes[name]}
    return {**exercise.solution_files, exercise.main_file: exercise.mistake_source(name)}


def mistake_message(exercise: Exercise, name: str) -> str:
    """Returns a known mistake's docstring, with each paragraph on one line, or "" if none."""
    try:
        text = ast.get_docstring(ast.parse(exercise.mistakes[name])) or ""
    except (SyntaxError, ValueError):
        return ""
    return "\n\n".join(" ".join(part.split()) for part in inspect.cleandoc(text).split("\n\n"))
