"""Confines a Python process. It knows nothing of grading.

    caller ──control socket──> fork server ──fork──> child <──its own socket──> caller

A fork server is started by exec with an empty environment. It imports what children will need,
and is never sent anything else, so there is no secret in the memory that a child inherits. It
forks each child ahead of need. The child closes every other descriptor, gives up its
capabilities, and binds itself with rlimits, Landlock (which files) and seccomp (which system
calls). Only then does it say that it is ready, and run the guest program that the caller named.
None of this needs root or namespaces.

The code in `inside` runs in those processes; the rest runs in the caller, which watches the time
that a child spends and has it killed. Where the kernel cannot confine, `confined=False` spawns a
plain process for each child instead, and watches its memory too.
"""

from grader.sandbox.child import Child, Died, OutOfMemory, Stopped, TooSlow
from grader.sandbox.launch import SandboxLost, SandboxUnavailable, unavailable
from grader.sandbox.sandbox import MEMORY, Sandbox

__all__ = [
    "MEMORY",
    "Child",
    "Died",
    "OutOfMemory",
    "Sandbox",
    "SandboxLost",
    "SandboxUnavailable",
    "Stopped",
    "TooSlow",
    "unavailable",
]
