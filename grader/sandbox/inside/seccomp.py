"""Uses seccomp to limit a child's system calls.

A child has two filters. Its allow-list makes any other call fail with EPERM. The other, which it
inherits from the fork server, pauses each call that can change a file until `quota` approves it.
"""

import ctypes
import errno
import fcntl
import os
import resource
import socket
import struct
import termios
from itertools import groupby
from operator import itemgetter

from .libc import call, prctl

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
    # For the scratch folder. Landlock keeps the calls that take a path from working elsewhere.
    "pwrite64": (18, 68),
    "ftruncate": (77, 46),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "rmdir": (84, None),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "rename": (82, None),
    "renameat": (264, 38),
    "chdir": (80, 49),
    "fchdir": (81, 50),
    "umask": (95, 166),
    "fsync": (74, 82),
    "fdatasync": (75, 83),
    # For asyncio, and for code that redirects its own output.
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    "pipe2": (293, 59),
    "socketpair": (53, 199),
    "getsockname": (51, 204),
    "sendto": (44, 206),
    "recvfrom": (45, 207),
    "ioctl": (16, 29),
    "poll": (7, None),
    "ppoll": (271, 73),
    "select": (23, None),
    "pselect6": (270, 72),
}
SECCOMP_CALL = (317, 277)

LOAD, AND, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
ALLOW, PAUSE, KILL = 0x7FFF0000, 0x7FC00000, 0x80000000
SKIP, REFUSE = 0x00050000, 0x00050000 | errno.EPERM
"""A skipped call does nothing and reports success."""
NUMBER_OFFSET, MACHINE_OFFSET, ARGUMENTS_OFFSET = 0, 4, 16
SET_SECCOMP, FILTER_MODE = 22, 2
SET_MODE_FILTER, NEW_LISTENER = 1, 8

Instruction = tuple[int, int, int, int]
"""An operation, how many instructions to skip if true and if false, and an operand."""


def _result(action: int) -> list[Instruction]:
    return [(RETURN, 0, 0, action)]


def _load(argument: int) -> Instruction:
    return LOAD, 0, 0, ARGUMENTS_OFFSET + 8 * argument


def _if_one_of(argument: int, values: list[int], action: int, mask: int = 0) -> list[Instruction]:
    """Take `action` if the argument, or its `mask` bits, is one of `values`. Otherwise, go on."""
    tests = [
        (IF_EQUAL, len(values) - i, int(i == len(values)), value)
        for i, value in enumerate(values, 1)
    ]
    return [_load(argument), *([(AND, 0, 0, mask)] if mask else []), *tests, *_result(action)]


def _allow_only(argument: int, values: list[int], mask: int = 0) -> list[Instruction]:
    return _if_one_of(argument, values, ALLOW, mask) + _result(REFUSE)


def _pause_if_any_bit(argument: int, bits: int) -> list[Instruction]:
    return [_load(argument), (IF_ANY_BIT, 0, 1, bits), *_result(PAUSE), *_result(ALLOW)]


# Early Landlock versions check a truncation only if the file is also opened for writing.
OPEN_MODES = [os.O_RDONLY, *(m | t for m in (os.O_WRONLY, os.O_RDWR) for t in (0, os.O_TRUNC))]
OPEN_MASK = os.O_ACCMODE | os.O_TRUNC
CONDITIONS = {
    "open": _allow_only(1, OPEN_MODES, OPEN_MASK),
    "openat": _allow_only(2, OPEN_MODES, OPEN_MASK),
    # SQLite needs its locks to succeed, but real ones would let two children signal each other.
    # The other fcntl commands can send signals to other processes.
    "fcntl": _if_one_of(1, [fcntl.F_SETLK, fcntl.F_GETLK], SKIP)
    + _allow_only(1, [fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC]),
    "ioctl": _allow_only(1, [termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX]),
    # A stream can only reach its other end. A datagram could be sent to any address.
    "socketpair": _if_one_of(1, [socket.SOCK_DGRAM, socket.SOCK_RAW], REFUSE, mask=0xF)
    + _allow_only(0, [socket.AF_UNIX]),
    # Out-of-band data is a part of the kernel that nothing here needs.
    "sendto": _allow_only(3, [0], mask=socket.MSG_OOB),
    # Scratch files need not survive a power cut, and flushing would hold up the database's disk.
    "fsync": _result(SKIP),
    "fdatasync": _result(SKIP),
    # A child must not lower its CPU limit: the kernel would then send SIGKILL, which Etude
    # treats as an outside failure and not as the child's.
    "prlimit64": _if_one_of(1, [resource.RLIMIT_CPU], REFUSE) + _allow_only(0, [0]),
}

CREATE_FLAGS = os.O_CREAT | (os.O_TMPFILE & ~os.O_DIRECTORY)
# A file that is open for both reading and writing can be changed through a memory mapping.
CHANGE_FLAGS = CREATE_FLAGS | os.O_TRUNC | os.O_RDWR
PAUSED_CALLS = "write pwrite64 ftruncate mkdir mkdirat rmdir unlink unlinkat rename renameat"
PAUSE_CONDITIONS = {
    "open": _pause_if_any_bit(1, CHANGE_FLAGS),
    "openat": _pause_if_any_bit(2, CHANGE_FLAGS),
}


def call_numbers() -> dict[str, int]:
    """Return the number of each allowed call that this machine's architecture has."""
    _, column = MACHINES[os.uname().machine]
    return {name: number for name, both in CALLS.items() if (number := both[column]) is not None}


def _build(
    names: list[str], action: int, conditions: dict[str, list[Instruction]], otherwise: int
) -> bytes:
    """Return a BPF program that takes `action` for the named calls that have no conditions."""
    audit, _ = MACHINES[os.uname().machine]
    numbers = call_numbers()
    bodies = {numbers[x]: conditions.get(x, _result(action)) for x in names if x in numbers}
    by_number = ((n, bodies.get(n, _result(otherwise))) for n in range(max(bodies) + 2))
    ranges = [next(same) for _, same in groupby(by_number, key=itemgetter(1))]
    code = [(LOAD, 0, 0, MACHINE_OFFSET), (IF_EQUAL, 1, 0, audit), *_result(KILL)]
    code += [(LOAD, 0, 0, NUMBER_OFFSET), *_search(ranges)]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)


def _search(ranges: list[tuple[int, list[Instruction]]]) -> list[Instruction]:
    """Return a binary search for the call's range. Each range is its first number and its code.

    As it installs a filter, the kernel tries it on every call, so a linear one slows every fork.
    """
    if len(ranges) == 1:
        return ranges[0][1]
    middle = len(ranges) // 2
    lower = _search(ranges[:middle])
    return [(IF_AT_LEAST, len(lower), 0, ranges[middle][0]), *lower, *_search(ranges[middle:])]


def build_filter() -> bytes:
    """Return the allow-list as a BPF program for this machine's architecture."""
    return _build(list(CALLS), ALLOW, CONDITIONS, otherwise=REFUSE)


def enforce(code: bytes) -> None:
    buffer = ctypes.create_string_buffer(code)
    prctl(SET_SECCOMP, FILTER_MODE, _program(buffer))


def pause_changes() -> int:
    """Pause this process's and its children's changes to files. Return the descriptor to answer on.

    Raises OSError if a container already intercepts system calls in this way.
    """
    code = _build(
        [*PAUSED_CALLS.split(), *PAUSE_CONDITIONS], PAUSE, PAUSE_CONDITIONS, otherwise=ALLOW
    )
    buffer = ctypes.create_string_buffer(code)
    number = SECCOMP_CALL[MACHINES[os.uname().machine][1]]
    return call("syscall", number, SET_MODE_FILTER, NEW_LISTENER, _program(buffer))


def _program(buffer: "ctypes.Array[ctypes.c_char]") -> bytes:
    return struct.pack("HP", len(buffer) // 8, ctypes.addressof(buffer))
