"""Runs a page's cells under plain Jupyter, for `benchmarks.importing`."""

import os
import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import jupytext
from jupyter_client.manager import KernelManager

from app.course.sessions import is_session, split_session

CELL_SECONDS = 30


def source_cells(page: Path) -> list[str]:
    """Returns the code cells that Jupyter opens a page with, without using Etude's importer.

    Jupyter would run a session's outputs as code, so a session is split as in a lesson.
    """
    with warnings.catch_warnings(action="ignore"):
        notebook = jupytext.read(page)
    cells = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    split = ([x.source for x in split_session(y)] if is_session(y) else [y] for y in cells)
    return [source for sources in split for source in sources if source.strip()]


def run_in_jupyter(cells: list[str], folder: Path) -> list[bool]:
    """Returns True for each cell that finishes in time with no error."""
    results: list[bool] = []
    while len(results) < len(cells):
        # A cell that cannot be interrupted, or that ends the kernel, costs a new one.
        results += _run_in_one_kernel(cells[len(results) :], folder)
    return results


class OfflineKernelManager(KernelManager):  # type: ignore[misc]
    def format_kernel_cmd(self, extra_arguments: object = None) -> list[str]:
        kernel = [sys.executable, "-m", "ipykernel_launcher", "-f", self.connection_file]
        return ["unshare", "--map-root-user", "--net", *kernel]


def _run_in_one_kernel(cells: list[str], folder: Path) -> list[bool]:
    results = []
    with tempfile.TemporaryDirectory() as home:
        manager = OfflineKernelManager(transport="ipc", ip=f"{home}/kernel")
        # Pages have cells such as `!pip install`, which must not change the packages.
        environment = {"PATH": os.defpath, "HOME": home, "PIP_NO_INDEX": "1", "PIP_DRY_RUN": "1"}
        environment |= {"OMP_NUM_THREADS": "1", "MPLCONFIGDIR": f"{folder}/.matplotlib"}
        with Path(os.devnull).open("w") as null:
            manager.start_kernel(cwd=folder, env=environment, stdout=null, stderr=null)
        client = manager.blocking_client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=120)
            for source in cells:
                status = _execute(client, source)
                results.append(status == "ok")
                if status is None:
                    manager.interrupt_kernel()
                    if _execute(client, "pass") is None:
                        break
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    return results


def _execute(client: Any, source: str) -> str | None:
    """Returns the reply's status, or None if there is no reply in time."""
    with suppress(TimeoutError):
        options = {"allow_stdin": False, "stop_on_error": False, "timeout": CELL_SECONDS}
        return str(client.execute(source, reply=True, **options)["content"]["status"])
    return None
