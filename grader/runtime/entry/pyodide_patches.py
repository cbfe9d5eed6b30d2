"""Changes to the standard library that make it behave in a browser as it does elsewhere."""

import functools
import runpy
import sys
import time

NAP_SECONDS = 0.02


def adapt() -> None:
    _sleep_in_naps()
    _memoise_in_python()


def _sleep_in_naps() -> None:
    """Stop is only noticed between bytecodes, so it could not cut one long sleep short."""
    nap = time.sleep

    def sleep(seconds: float, /) -> None:
        end = time.monotonic() + seconds
        nap(min(seconds, NAP_SECONDS))
        while (left := end - time.monotonic()) > 0:
            nap(min(left, NAP_SECONDS))

    time.sleep = sleep  # type: ignore[assignment]


def _memoise_in_python() -> None:
    """Recursion through the C version of `functools.cache` overflows the browser's stack, which
    kills the interpreter, within 300 calls. The Python version uses none of that stack."""
    accelerator = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        vars(functools)["_lru_cache_wrapper"] = runpy.run_module("functools")["_lru_cache_wrapper"]
    finally:
        sys.modules["_functools"] = accelerator
