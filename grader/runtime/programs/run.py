"""Runs a submission's files as a program."""

import builtins
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from ..errors.describe import describe_error
from ..modules import install_modules
from ..schemas import Error
from .streams import Emit, ProgramStreams

END_OF_INPUT = (
    "The program asked for more input after it had read all that there is. Check how many times "
    "it calls input(), and do not wait for Enter at the end. To read until the input ends, write "
    "`for line in sys.stdin:`."
)


def run_program(
    files: Mapping[str, str], main_file: str, stdin: str, emit: Emit, unbatched: int = 0
) -> Error | None:
    """Run a file as `__main__`, and return its error if it raises. `sys.exit` is no error.

    `emit` and `unbatched` are those of `ProgramStreams`.
    """
    with _as_main(files, main_file) as module, ProgramStreams(stdin, emit, unbatched):
        # The editor offers these two, so a program that still calls them must run.
        editor_builtins = {"plot": lambda *_, **__: None, "display": print}
        vars(module)["__builtins__"] = vars(builtins) | editor_builtins
        try:
            exec(compile(files[main_file], main_file, "exec", dont_inherit=True), vars(module))
        except SystemExit as ending:
            if not isinstance(ending.code, int | None):
                print(ending.code, file=sys.stderr)
        except (MemoryError, KeyboardInterrupt):
            raise
        except BaseException as exception:
            error = describe_error(exception, files, main_file)
            if isinstance(exception, EOFError) and error["explanation"]:
                error["explanation"] = END_OF_INPUT
            return error
    return None


def find_syntax_error(files: Mapping[str, str], main_file: str) -> Error | None:
    """Return the first syntax error in any of the files, without running them."""
    for path, source in files.items():
        try:
            compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError) as exception:
            return describe_error(exception, files, main_file)
    return None


@contextmanager
def _as_main(files: Mapping[str, str], main_file: str) -> Iterator[ModuleType]:
    """Set up what `python main_file` would: the other files, `sys.argv` and the main module."""
    module = ModuleType("__main__")
    module.__file__ = str(Path(main_file).absolute())
    importer = install_modules(files)
    before = sys.argv, sys.modules["__main__"]
    sys.argv, sys.modules["__main__"] = [main_file], module
    try:
        yield module
    finally:
        sys.argv, sys.modules["__main__"] = before
        importer.uninstall()
