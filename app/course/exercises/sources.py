"""Reads an exercise's code: the starter and the solution, in one file or several, and the tests."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from app.course.errors import suggest_name
from app.course.exercises.front_matter import ExerciseSettings, is_dotted_name
from app.course.folder import Folder
from app.text import NotText, decode_file
from grader.exercise import Exercise, Files, is_test_file, module_file

# Notepad adds .txt to a name, and contest problems call the output .ans.
CASE_FILE = re.compile(r"(.+)\.(in|out|ans)(?:\.txt)?", re.IGNORECASE)


def read_modules(folder: Folder, directory: str) -> dict[str, str]:
    """Returns the source of each Python file in a directory, by module name."""
    return {
        name.removesuffix(".py"): _read_source(folder, f"{directory}/{name}", name == "starter.py")
        for name in folder.list_names(directory)
        if name.endswith(".py")
    }


def _read_source(folder: Folder, file: str, is_starter: bool = False) -> str:
    source = folder.read_text(file) or ""
    # A learner can fix a starter's syntax, so a broken starter must not block serving.
    if not is_starter:
        try:
            ast.parse(source, file)
        except (SyntaxError, ValueError) as error:
            line, cause = getattr(error, "lineno", None) or 1, error.args[0]
            folder.add_error(file, line, f"this is not valid Python ({cause}); correct the line")
    return source


def _paths_under(folder: Folder, directory: str) -> Iterator[tuple[str, str]]:
    """Yields each file's path in the directory, with its path in the course."""
    for file in folder.files_under(directory):
        yield file.removeprefix(f"{directory}/"), file


def read_tests(folder: Folder, directory: str) -> dict[str, bytes]:
    """Returns every file of tests/ or examples/. Tests become UTF-8, and data stays as it is."""
    files, sources = {}, dict(_paths_under(folder, directory))
    # Beside a test module, a file such as `list.ans` may be data that it opens by that name.
    has_modules = any(path.endswith(".py") for path in sources)
    for path, file in sources.items():
        usual = path if has_modules else _usual_case_name(path)
        name = path if usual in sources or usual in files else usual
        content = folder.read_bytes(file) or b""
        if name.endswith(".py"):
            content = _read_source(folder, file).encode()
        elif name.endswith((".in", ".out")) or _is_doctest(name, content):
            content = (folder.read_text(file) or "").encode()
        files[name] = content
    for file, name in zip(sources.values(), files, strict=True):
        if name.endswith(".out") and (wanted := f"{name.removesuffix('.out')}.in") not in files:
            message = f"this is never compared with anything; add {wanted}, which may be empty"
            folder.add_warning(file, 1, message)
    return files


def _usual_case_name(path: str) -> str:
    """Returns `NAME.in` or `NAME.out` for other spellings, and any other path unchanged."""
    if found := CASE_FILE.fullmatch(path):
        return found[1] + (".in" if found[2].lower() == "in" else ".out")
    return path


def _is_doctest(path: str, content: bytes) -> bool:
    try:
        return path.endswith(".txt") and is_test_file(path, decode_file(content).text.encode())
    except NotText:
        return False


def with_several_files(
    exercise: Exercise, folder: Folder, directory: str, settings: ExerciseSettings
) -> Exercise:
    """Returns the exercise with the code in its starter/ and solution/ folders."""
    starter = _read_code_folder(folder, directory, "starter")
    solution = _read_code_folder(folder, directory, "solution")
    supplied = {path: starter.pop(path) for path in _supplied(folder, directory, starter, settings)}
    for path, source in supplied.items():
        if solution.pop(path, source) != source:
            message = f"this differs from starter/{path}, which is supplied and used in its place"
            folder.add_error(f"{directory}/solution/{path}", 1, f"{message}; remove it")
    for path in starter.keys() - solution.keys():
        if starter[path].strip():
            hint = f"add solution/{path}, or list it in the front matter's `supplied`"
            folder.add_error(f"{directory}/starter/{path}", 1, f"this has no solution; {hint}")
        solution[path] = starter[path]
    if not starter:
        message = "there is nothing for a learner to edit; add a .py file that is not supplied"
        folder.add_error(f"{directory}/starter", 1, message)
    exercise = replace(exercise, module=_main_module(exercise, starter, supplied, settings))
    return replace(
        exercise,
        starter=starter.pop(exercise.main_file, ""),
        solution=solution.pop(exercise.main_file, ""),
        several_files=True,
        other_starter_files=starter,
        other_solution_files=solution,
        supplied=supplied,
    )


def _read_code_folder(folder: Folder, directory: str, version: str) -> dict[str, str]:
    files = {}
    for path, file in _paths_under(folder, f"{directory}/{version}"):
        if path.endswith(".py"):
            files[path] = _read_source(folder, file, version == "starter")
            if not all(part.isidentifier() for part in path.removesuffix(".py").split("/")):
                folder.add_error(file, 1, "this cannot be imported; use letters, digits and _")
        elif version == "solution" and not folder.is_file(f"{directory}/starter/{path}"):
            message = "this is not used; put a data file in starter/, or beside exercise.md"
            folder.add_warning(file, 1, message)
    return files


def _supplied(
    folder: Folder, directory: str, starter: Files, settings: ExerciseSettings
) -> list[str]:
    """Returns the paths of the supplied modules. A name can be a file, a module or a folder."""
    paths = set()
    for word in settings.words("supplied"):
        name = word.removeprefix("starter/").rstrip("/")
        found = {x for x in starter if x in (name, module_file(name)) or x.startswith(f"{name}/")}
        # A data file is read-only whether or not it is listed.
        if not found and not folder.is_file(f"{directory}/starter/{name}"):
            hint = suggest_name(name, starter, "put it in starter/")
            settings.add_error("supplied", f'there is no "{name}" to supply; {hint}')
        paths |= found
    return sorted(paths)


def _main_module(
    exercise: Exercise, editable: Files, supplied: Files, settings: ExerciseSettings
) -> str:
    """Chooses the module that checks call, and whose tab is first in the editor."""
    modules = [path.removesuffix(".py").replace("/", ".") for path in editable]
    if "module" in settings:
        if modules and exercise.module not in modules:
            hint = suggest_name(exercise.module, modules, f"choose from: {', '.join(modules)}")
            message = f'"{exercise.module}" is not a file of starter/ that learners edit; {hint}'
            settings.add_error("module", message)
        return exercise.module
    modules.sort(key=lambda module: module.endswith("__init__"))
    named = [x for x in (exercise.slug.replace("-", "_"), "main") if x in modules]
    needs_one = exercise.check or ("programs" in exercise.kinds and "main.py" not in supplied)
    if not named and len(modules) > 1 and needs_one:
        hint = f"call it main.py, or name it in the front matter, as `module: {modules[0]}`"
        settings.add_error("module", f"it is not clear which file of starter/ to run; {hint}")
    return next(filter(is_dotted_name, [*named, *modules]), exercise.module)
