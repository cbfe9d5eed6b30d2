"""Explains errors that come from the limits of the sandbox or the browser, and not from a bug."""

import errno
import re
from collections.abc import Collection

PROCESSES = (
    "Code here cannot start another process or program, so multiprocessing and subprocess do not "
    "work. Do the work in this one, with an ordinary loop."
)
THREADS = "Code here cannot start a thread. Call the function directly, or use asyncio."
NETWORK = (
    "Code here cannot use the network. Work with the data that you are given, or with a file "
    "that comes with it."
)
SIGNALS = "Code here cannot send signals or set alarms."
SCREEN = (
    "Code here has no window or terminal to draw in, so turtle, tkinter and curses do not work. "
    "Use print instead."
)
FILES = (
    "Code here can use only the files in its own folder, and cannot link or lock them or change "
    "their permissions. Use a plain name, such as 'result.txt'."
)
QUOTA = (
    "The code has written too much, or has made too many files. Look for a loop that never ends, "
    "or delete the files that are no longer needed."
)

# For each explanation: the modules that the error passes through, and the calls that can raise it
# straight from the learner's own line.
CAUSES = {
    PROCESSES: (
        {"multiprocessing", "subprocess", "webbrowser"},
        r"\b(fork|system|exec[lv]p?e?|(posix_)?spawn\w*)\(",
    ),
    NETWORK: (
        {"socket", "http", "urllib", "urllib3", "ssl"},
        r"\.(connect|bind|sendto)\(|socket\.",
    ),
    SIGNALS: (set(), r"\b(kill|killpg|alarm|setitimer|raise_signal)\("),
}
SCREEN_MODULES = ("turtle", "tkinter", "_tkinter", "curses", "_curses")
REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOSYS, errno.ENOTSUP}


def explain_forbidden(exception: BaseException, code: str, modules: Collection[str]) -> str:
    """Return what the code tried that is not allowed, or "" if the error has another cause.

    `code` is the innermost line of the learner's code. `modules` are the top-level modules that
    the exception passed through after that line.
    """
    if type(exception) is RuntimeError and exception.args == ("can't start new thread",):
        return THREADS
    origin = exception.name if isinstance(exception, ImportError) else type(exception).__module__
    if origin in SCREEN_MODULES:
        return SCREEN
    if not isinstance(exception, OSError):
        return ""
    if exception.errno in (errno.EDQUOT, errno.EFBIG, errno.ENOSPC):
        return QUOTA
    refused = exception.errno in REFUSALS
    # A failed look-up of a host name does not say that it was refused.
    if not refused and type(exception).__name__ in ("gaierror", "URLError"):
        return NETWORK
    if not refused:
        return ""
    for explanation, (its_modules, calls) in CAUSES.items():
        if not its_modules.isdisjoint(modules) or (
            not exception.filename and re.search(calls, code)
        ):
            return explanation
    return FILES
