"""Serves the built assets. Each name includes a digest of the content, so it is cached for ever."""

import gzip
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse, Response, StreamingResponse

from app.bundled import bundled

router = APIRouter(include_in_schema=False)

DIST = bundled("static/dist")
IMMUTABLE = "public, max-age=31536000, immutable"
FILE_NAME = re.compile(r"\w[\w.-]{0,150}")
ENCODINGS = {"br": ".br", "gzip": ".gz"}
# `mimetypes` depends on the host's settings, and browsers reject these files with a wrong type.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
# Cell code runs in a web worker. It must not call the API as the user, who may be an instructor.
# The page passes the web worker every file that it needs, so all requests are forbidden.
WORKER_POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src 'none'"
WORKER_HEADERS = {
    "Content-Security-Policy": WORKER_POLICY,
    "Cross-Origin-Embedder-Policy": "require-corp",
}


class Manifest(TypedDict):
    assets: dict[str, str]
    imports: dict[str, list[str]]


def asset_url(name: str) -> str:
    """Returns the URL of a font or a file in static/pages, given its name without the digest."""
    return _manifest()["assets"][name]


def asset_imports(name: str) -> list[str]:
    """Returns the URLs of the chunks that a script imports, so that a page can preload them."""
    return _manifest()["imports"][name]


@router.api_route("/static/{name}", methods=["GET", "HEAD"])
def static_file(name: str, request: Request) -> Response:
    return _serve_asset(DIST / "static", name, request, {})


@router.api_route("/rt/{name}", methods=["GET", "HEAD"])
def runtime_file(name: str, request: Request) -> Response:
    return _serve_asset(DIST / "rt", name, request, WORKER_HEADERS)


def _serve_asset(
    folder: Path, name: str, request: Request, extra_headers: dict[str, str]
) -> Response:
    media_type = MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")
    headers = {"Cache-Control": IMMUTABLE, "Vary": "Accept-Encoding", **extra_headers}
    accepted = _accepted_encodings(request)
    if FILE_NAME.fullmatch(name):
        for encoding, suffix in ENCODINGS.items():
            if encoding in accepted and (file := folder / f"{name}{suffix}").is_file():
                return FileResponse(file, 200, headers | {"Content-Encoding": encoding}, media_type)
        if (file := folder / name).is_file():
            return FileResponse(file, 200, headers, media_type)
        if (file := folder / f"{name}.gz").is_file():
            return StreamingResponse(_unzipped(file), 200, headers, media_type)
    raise HTTPException(404, "There is no such file. Reload the page.")


def _accepted_encodings(request: Request) -> set[str]:
    entries = request.headers.get("Accept-Encoding", "").replace(" ", "").split(",")
    return {entry.partition(";")[0] for entry in entries if not re.search(r";q=[0.]+$", entry)}


def _unzipped(file: Path) -> Iterator[bytes]:
    with gzip.open(file) as content:
        while chunk := content.read(1 << 18):
            yield chunk


def _manifest() -> Manifest:
    try:
        return _read_manifest((DIST / "manifest.json").stat().st_mtime_ns)
    except FileNotFoundError:
        raise RuntimeError("The browser assets are not built. Run `make install`.") from None


@lru_cache(maxsize=1)
def _read_manifest(modified: int) -> Manifest:
    """Reads the manifest. `modified` is only the cache key, so that a new build is noticed."""
    manifest: Manifest = json.loads((DIST / "manifest.json").read_bytes())
    return manifest
