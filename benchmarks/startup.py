"""Compares Python's start in the browser with stock Pyodide's, and measures a page's scripts.

python -m benchmarks.startup [--rounds N]
"""

import argparse
import gzip
import mimetypes
import statistics
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, Response, sync_playwright

from app.bundled import bundled
from app.web.files.assets import IMMUTABLE, asset_url
from benchmarks.support.serving import serving
from benchmarks.support.slow_link import slow_link
from tests.support.chromium import ensure_chromium

MAX_RATIOS = {"Cold": 0.2, "Warm": 0.4, "Cold at 10 Mbit/s": 1}
SLOW_BITS_PER_SECOND = 10_000_000
MAX_SCRIPT_KB = 250
PAGES = ("/learn/ml/3", "/exercises/which-bird-is-singing")

OURS = """async (script) => {
  const { createPython } = await import(script);
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const onEvent = ({ text }) =>
      text === "2\\n" ? resolve(performance.now() - start) : reject(text);
    createPython().run({ name: "cell", source: "print(1 + 1)", onEvent });
  });
}"""
STOCK = """() => new Promise((resolve, reject) => {
  const start = performance.now();
  const worker = new Worker("/worker.js", { type: "module" });
  worker.onmessage = ({ data }) => data === "2" ? resolve(performance.now() - start) : reject(data);
  worker.onerror = reject;
})"""
BROTLI = """
const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_LGWIN } = zlib.constants;
const params = { [BROTLI_PARAM_QUALITY]: 6, [BROTLI_PARAM_LGWIN]: 24 };
process.stdin.pipe(zlib.createBrotliCompress({ params })).pipe(process.stdout);
"""
STOCK_WORKER = b"""
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide({ stdout: (line) => postMessage(line) })).runPython("print(1 + 1)");
"""


def brotli(content: bytes) -> bytes:
    command = ["node", "--eval", BROTLI]
    return subprocess.run(command, input=content, stdout=subprocess.PIPE, check=True).stdout


@contextmanager
def stock_pyodide() -> Iterator[int]:
    """Serves the unmodified npm package as Etude serves its own: precompressed and immutable."""
    files = {file.name: file.read_bytes() for file in bundled("node_modules/pyodide").iterdir()}
    files |= {"worker.js": STOCK_WORKER, "blank.html": b"<title>Stock</title>"}
    zipped = {f"/{name}": brotli(content) for name, content in files.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in zipped:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(self.path)[0] or "")
            self.send_header("Content-Encoding", "br")
            self.send_header("Content-Length", str(len(zipped[self.path])))
            self.send_header("Cache-Control", IMMUTABLE)
            self.end_headers()
            self.wfile.write(zipped[self.path])
            return None

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextmanager
def new_profile() -> Iterator[BrowserContext]:
    """Opens a browser with a disk cache. A private window's cache is too small for these files."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = ensure_chromium(playwright)  # type: ignore[no-untyped-call]
        with playwright.chromium.launch_persistent_context(folder, executable_path=chromium) as it:
            yield it


def time_visits(url: str, script: str, count: int) -> list[float]:
    """Returns the milliseconds from a worker's start to its first output, on each visit."""
    times = []
    with new_profile() as profile:
        for _ in range(count):
            with profile.new_page() as page:
                page.goto(url)
                times.append(page.evaluate(script, asset_url("python.js")))
                page.wait_for_load_state("networkidle")
    return times


def time_starts(port: int, path: str, script: str) -> dict[str, float]:
    # By the third visit, the browser has cached the compiled code too.
    cold, _, warm = time_visits(f"http://127.0.0.1:{port}{path}", script, 3)
    with slow_link(port, SLOW_BITS_PER_SECOND) as slow_port:
        [slow] = time_visits(f"http://127.0.0.1:{slow_port}{path}", script, 1)
    return {"Cold": cold, "Warm": warm, "Cold at 10 Mbit/s": slow}


def script_before_python(url: str) -> float:
    """Returns the gzipped kilobytes of the scripts that a page loads while Python is blocked."""
    scripts: list[Response] = []
    with new_profile() as profile, profile.new_page() as page:
        page.route("**/rt/**", lambda route: route.abort())
        page.on("response", lambda it: scripts.append(it) if it.url.endswith(".js") else None)
        with page.expect_request("**/rt/**"):
            page.goto(url)
        page.wait_for_load_state("networkidle")
        return sum(len(gzip.compress(script.body(), 6)) for script in scripts) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = range(parser.parse_args().rounds)
    met = []
    with (
        tempfile.TemporaryDirectory() as data,
        serving(bundled(), Path(data)) as server,
        stock_pyodide() as stock,
    ):
        etude = f"http://127.0.0.1:{server.port}"
        # Alternate the two, so that a change in the machine's load affects both.
        times = [
            (time_starts(server.port, "/healthz", OURS), time_starts(stock, "/blank.html", STOCK))
            for _ in rounds
        ]
        for name, target in MAX_RATIOS.items():
            ours, theirs = (statistics.median(t[side][name] for t in times) for side in (0, 1))
            met.append(ours / theirs <= target)
            print(
                f"{name}: {ours:,.0f} ms, stock {theirs:,.0f} ms, "
                f"ratio {ours / theirs:.2f} (target: at most {target})"
            )
        for page in PAGES:
            size = script_before_python(etude + page)
            met.append(size <= MAX_SCRIPT_KB)
            print(f"Script on {page}: {size:.0f} kB gzipped (target: at most {MAX_SCRIPT_KB})")
    raise SystemExit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
