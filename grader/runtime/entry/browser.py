"""The Python side of the browser's worker. Receives requests and returns replies, both as JSON."""

import importlib
import json
import random
from collections.abc import Callable
from typing import Any

from ..analysis.imports import import_packages, imported_by, is_importable
from ..analysis.plan import plan_cells
from ..calls.examples import try_example
from ..cells.parsons import run_steps
from ..cells.runner import Notebook
from ..modules import MemoryImporter, install_modules
from ..schemas import Event
from ..stepper.tracing import trace

Request = dict[str, Any]


class Interpreter:
    """Handles the page's requests to run, trace and analyse code.

    `send` passes an event to the page. `ask` passes a prompt to the page and waits for the answer.
    """

    def __init__(self, send: Callable[[str], None], ask: Callable[[str], str]) -> None:
        self._send, self._ask = send, ask
        self._page_notebook = Notebook(self._emit, self._read_line)
        self._stdin_lines: list[str] = []
        self._page_modules: MemoryImporter | None = None
        # Every user starts from the same memory snapshot, which includes the random state.
        random.seed()

    def handle(self, request_json: str) -> str:
        request = json.loads(request_json)
        self._stdin_lines = request.get("stdin", [])
        modules = request.get("modules", {})
        if modules and not request["fresh"]:
            # The cells of a page share its modules, so each is imported only once.
            self._page_modules = self._page_modules or install_modules(modules)
            modules = {}
        importer = install_modules(modules)
        try:
            return json.dumps(self._reply(request))
        finally:
            importer.uninstall()

    def _reply(self, request: Request) -> object:
        match request["type"]:
            case "run":
                notebook, source = self._notebook_and_source(request)
                return notebook.run(source, request["name"], request["sliders"])
            case "trace":
                notebook, source = self._notebook_and_source(request)
                first_line = source.count("\n") - request.get("call", source).count("\n") + 1
                return trace(notebook, source, request["name"], request["sliders"], first_line)
            case "example":
                return try_example(request["source"], request["recording"])
            case "parsons":
                return run_steps(request["steps"])
            case "plan":
                return [
                    {**cell, "missing": [m for m in cell["imports"] if not is_importable(m)]}
                    for cell in plan_cells(request["sources"])
                ]
            case "imports":
                return imported_by(request["source"])
            case "preload":
                import_packages(request["source"])
                return None
            case "files changed":
                importlib.invalidate_caches()
                return None
        raise ValueError(f"unknown request {request['type']!r}")

    def _notebook_and_source(self, request: Request) -> tuple[Notebook, str]:
        """Return the notebook to run a request in, and the source to run."""
        if "call" in request:
            notebook = Notebook(self._emit, self._read_line, module="submission")
            return notebook, f"{request['source'].rstrip()}\n\n{request['call']}"
        if request["fresh"]:
            return Notebook(self._emit, self._read_line), request["source"]
        if "seed" in request:
            self._page_notebook.seed(request["seed"])
        return self._page_notebook, request["source"]

    def _emit(self, event: Event) -> None:
        self._send(json.dumps(event))

    def _read_line(self, prompt: str) -> str:
        if self._stdin_lines:
            return self._stdin_lines.pop(0)
        match json.loads(self._ask(prompt)):
            case {"line": str(line)}:
                return line
            case {"stop": True}:
                raise KeyboardInterrupt
        raise EOFError("EOF when reading a line")
