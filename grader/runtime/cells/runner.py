"""Runs the cells of a page, one at a time, in one namespace."""

import ast
import builtins
import inspect
import linecache
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from types import MappingProxyType, ModuleType

from ..errors.describe import describe_error
from ..schemas import Event
from . import display
from .output import Output, Reader, ReadLine, Writer
from .plot import Chart
from .sliders import Sliders

NO_SLIDER_VALUES: Mapping[str, float] = MappingProxyType({})


class Notebook:
    """A namespace that cells share. Whatever they show is passed to `emit` as it happens."""

    def __init__(
        self,
        emit: Callable[[Event], None],
        read_line: ReadLine | None = None,
        module: str = "__main__",
    ) -> None:
        self.emit, self._read_line = emit, read_line
        self.output, self._chart = Output(emit), Chart()
        self._sliders = Sliders(self.output.send, NO_SLIDER_VALUES)
        self._stdout = Writer("out", lambda: self.output)
        self._stderr = Writer("err", lambda: self.output)
        self.sources: dict[str, str] = {}
        self.module, self._module_name = ModuleType(module), module
        # Among the built-ins, so that a learner can use these names for variables of their own.
        vars(self.module)["__builtins__"] = vars(builtins) | {
            "input": self._input,
            "display": self._display,
            "plot": _current(lambda: self._chart.plot),
            "slider": _current(lambda: self._sliders.slider),
        }

    def run(self, source: str, name: str, sliders: Mapping[str, float] = NO_SLIDER_VALUES) -> bool:
        """Run a cell, and say whether it ended well. `name` is its file name in tracebacks."""
        self.sources[name] = source
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        self.output, self._chart = Output(self.emit), Chart()
        self._sliders = Sliders(self.output.send, sliders)
        with self._in_charge():
            ending = _raised(lambda: self._execute(source, name))
            # What was drawn before an error is still worth seeing.
            drawing = _raised(self._show_drawings)
        return self._report(drawing if ending is None else ending, name)

    def _execute(self, source: str, name: str) -> None:
        cell = ast.parse(source, name)
        shown = None
        # As in Jupyter, a closing semicolon hides the value.
        if cell.body and isinstance(cell.body[-1], ast.Expr) and not source.rstrip().endswith(";"):
            shown = compile(ast.Expression(cell.body[-1].value), name, "eval")
            del cell.body[-1]
        exec(compile(cell, name, "exec"), vars(self.module))
        if shown:
            self._display(eval(shown, vars(self.module)))

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        """Take over the streams, warnings, and the module name by which pickle finds classes."""
        name = self._module_name
        before = sys.stdin, sys.stdout, sys.stderr, sys.modules.get(name, self.module)
        sys.stdin, sys.stdout, sys.stderr = Reader(self._ask), self._stdout, self._stderr
        sys.modules[name] = self.module
        show_warning = warnings.showwarning
        warnings.showwarning = self._show_warning
        display.capture_figures()
        display.on_show.set(self._show_figures)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, sys.modules[name] = before
            warnings.showwarning = show_warning

    def _show_warning(
        self,
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: object = None,
        line: object = None,
    ) -> None:
        """Without a library's path, which would tie a recorded output to one machine."""
        place = f" (line {lineno})" if filename in self.sources else ""
        print(f"{category.__name__}{place}: {message}", file=sys.stderr)

    def _report(self, exception: BaseException | None, name: str) -> bool:
        self.output.flush()
        if exception is None or (isinstance(exception, SystemExit) and not exception.code):
            return True
        error = describe_error(exception, self.sources, name)
        if isinstance(exception, KeyboardInterrupt):
            self.output.notice(f"Stopped at line {error['line']}." if error["line"] else "Stopped.")
        else:
            self.output.send({"type": "error", "error": error})
        return False

    def _display(self, *values: object) -> None:
        for value in values:
            if event := display.event_for(value):
                self.output.display(event)

    def _show_figures(self) -> None:
        for figure in display.open_figures():
            self.output.display(figure)

    def _show_drawings(self) -> None:
        if chart := self._chart.event():
            self.output.send(chart)
        self._show_figures()

    def _input(self, prompt: object = "", /) -> str:
        if not isinstance(sys.stdin, Reader):  # The cell has put a stream of its own there.
            return input(prompt)
        return self._ask(str(prompt))

    def _ask(self, prompt: str) -> str:
        self.output.flush()
        if self._read_line is None:
            raise EOFError("EOF when reading a line")
        line = self._read_line(prompt)
        self.output.write("out", f"{prompt}{line}\n")
        return line


def _current(method: Callable[[], Callable[..., object]]) -> Callable[..., object]:
    """One function, with the method's help, that calls the method of whichever run is under way."""

    @wraps(method())
    def call(*args: object, **options: object) -> object:
        try:
            return method()(*args, **options)
        except TypeError:
            _refuse_misfit(method(), args, options)
            raise

    return call


def _refuse_misfit(
    method: Callable[..., object], args: tuple[object, ...], options: dict[str, object]
) -> None:
    """Python's own words would name our class, and not what can be given."""
    signature = inspect.signature(method)
    try:
        signature.bind(*args, **options)
    except TypeError as misfit:
        names = ", ".join(signature.parameters)
        raise TypeError(f"{method.__name__}(): {misfit}. Its parameters are {names}.") from None


def _raised(action: Callable[[], None]) -> BaseException | None:
    try:
        action()
    except BaseException as exception:
        return exception
    return None


def output_text(events: Iterable[Event]) -> str:
    """A cell's output as a lesson records it. Charts, sliders and images leave no trace."""
    text = ""
    for event in events:
        match event:
            case {"type": "text", "text": printed}:
                text += printed
                continue
            case {"type": "value" | "table", "text": block}:
                pass
            case {"type": "error", "error": {"kind": kind, "message": message}}:
                block = f"{kind}: {message}" if message else kind
            case _:
                continue
        text += ("\n" if text and not text.endswith("\n") else "") + block + "\n"
    return text
