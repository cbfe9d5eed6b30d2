"""Patches the standard library so that it behaves the same in a browser as on the server."""

import functools
import runpy
import sys
import time

MAX_SLEEP_SECONDS = 0.02


def apply_patches() -> None:
    _make_sleep_interruptible()
    _use_python_lru_cache()


def _make_sleep_interruptible() -> None:
    """Split a long sleep into short ones, because Stop is only noticed between bytecodes."""
    real_sleep = time.sleep

    def sleep(seconds: float, /) -> None:
        end = time.monotonic() + seconds
        real_sleep(min(seconds, MAX_SLEEP_SECONDS))
        while (remaining := end - time.monotonic()) > 0:
            real_sleep(min(remaining, MAX_SLEEP_SECONDS))

    time.sleep = sleep  # type: ignore[assignment]


def _use_python_lru_cache() -> None:
    """Replace the C version of `functools.cache` and `lru_cache` with the Python version.

    Recursion through the C version overflows the browser's stack within 300 calls, which kills the
    interpreter. The Python version does not use that stack.
    """
    c_module = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        vars(functools)["_lru_cache_wrapper"] = runpy.run_module("functools")["_lru_cache_wrapper"]
    finally:
        sys.modules["_functools"] = c_module
