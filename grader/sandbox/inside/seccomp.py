"""Uses a seccomp allow-list to limit a child's system calls. Any other call fails with EPERM."""

import ctypes
import errno
import fcntl
import os
import resource
import struct

from .libc import prctl

# For each architecture: its audit number, and which of the two numbers in CALLS it uses.
MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

CALLS: dict[str, tuple[int, int | None]] = {
    "read": (0, 63),
    "write": (1, 64),
    "mmap": (9, 222),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "madvise": (28, 233),
    "brk": (12, 214),
    "futex": (202, 98),
    "open": (2, None),
    "openat": (257, 56),
    "close": (3, 57),
    "lseek": (8, 62),
    "pread64": (17, 67),
    "readv": (19, 65),
    "writev": (20, 66),
    "fcntl": (72, 25),
    "stat": (4, None),
    "lstat": (6, None),
    "fstat": (5, 80),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "access": (21, None),
    "faccessat": (269, 48),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getdents64": (217, 61),
    "getcwd": (79, 17),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "clock_nanosleep": (230, 115),
    "nanosleep": (35, 101),
    "gettimeofday": (96, 169),
    "getrusage": (98, 165),
    "times": (100, 153),
    "getrandom": (318, 278),
    "getpid": (39, 172),
    "getppid": (110, 173),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "prlimit64": (302, 261),
    "sched_getaffinity": (204, 123),
    "sched_yield": (24, 124),
    "exit": (60, 93),
    "exit_group": (231, 94),
}

LOAD, IF_EQUAL, IF_ANY_BIT, RETURN = 0x20, 0x15, 0x45, 0x06
ALLOW, REFUSE, KILL = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x80000000
NUMBER_OFFSET, MACHINE_OFFSET, ARGUMENTS_OFFSET = 0, 4, 16
SET_SECCOMP, FILTER_MODE = 22, 2

Instruction = tuple[int, int, int, int]
"""An operation, how many instructions to skip if true and if false, and an operand."""


def _allow_only(argument: int, *values: int) -> list[Instruction]:
    """Allow the call only if the argument at this position is one of `values`."""
    tests = [(IF_EQUAL, len(values) - i, 0, value) for i, value in enumerate(values)]
    load = (LOAD, 0, 0, ARGUMENTS_OFFSET + 8 * argument)
    return [load, *tests, (RETURN, 0, 0, REFUSE), (RETURN, 0, 0, ALLOW)]


def _refuse_value(argument: int, value: int) -> list[Instruction]:
    """Refuse the call if the argument is `value`. Otherwise, go on to the next instructions."""
    load = (LOAD, 0, 0, ARGUMENTS_OFFSET + 8 * argument)
    return [load, (IF_EQUAL, 0, 1, value), (RETURN, 0, 0, REFUSE)]


def _refuse_bits(argument: int, bits: int) -> list[Instruction]:
    """Refuse the call if the argument has any of `bits` set. Otherwise, allow it."""
    load = (LOAD, 0, 0, ARGUMENTS_OFFSET + 8 * argument)
    return [load, (IF_ANY_BIT, 0, 1, bits), (RETURN, 0, 0, REFUSE), (RETURN, 0, 0, ALLOW)]


# O_TRUNC is included because early Landlock versions let a read-only open truncate a file.
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
CONDITIONS = {
    "open": _refuse_bits(1, WRITE_FLAGS),
    "openat": _refuse_bits(2, WRITE_FLAGS),
    # The other fcntl commands can lock files and send signals to other processes.
    "fcntl": _allow_only(1, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL),
    # A child must not lower its CPU limit: the kernel would then send SIGKILL, which Etude
    # treats as an outside failure and not as the child's.
    "prlimit64": _refuse_value(1, resource.RLIMIT_CPU) + _allow_only(0, 0),
}


def build_filter() -> bytes:
    """Return the allow-list as a BPF program for this machine's architecture."""
    audit, column = MACHINES[os.uname().machine]
    code: list[Instruction] = [
        (LOAD, 0, 0, MACHINE_OFFSET),
        (IF_EQUAL, 1, 0, audit),
        (RETURN, 0, 0, KILL),
        (LOAD, 0, 0, NUMBER_OFFSET),
    ]
    for name, numbers in CALLS.items():
        if (number := numbers[column]) is not None:
            body = CONDITIONS.get(name, [(RETURN, 0, 0, ALLOW)])
            code += [(IF_EQUAL, 0, len(body), number), *body]
    code.append((RETURN, 0, 0, REFUSE))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)


def enforce(code: bytes) -> None:
    buffer = ctypes.create_string_buffer(code)
    prctl(SET_SECCOMP, FILTER_MODE, struct.pack("HP", len(code) // 8, ctypes.addressof(buffer)))
