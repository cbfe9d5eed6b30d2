"""Uses Landlock to limit which files a child can open."""

import os
import struct
from collections.abc import Iterable

from .libc import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << n for n in range(1, 6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
# No links, devices, pipes or sockets can be made, so a folder only ever holds what it seems to.
WRITE = WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
PATH_BENEATH = 1

# The number of file access rights in each Landlock version. Later versions have at least as many.
FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def version() -> int:
    """Return the kernel's Landlock version, or 0 if it has no Landlock."""
    try:
        return call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def create_ruleset(readable: Iterable[str], writable: Iterable[str]) -> int:
    """Create a ruleset that only allows access under these paths, and return its descriptor."""
    abi = version()
    files = (1 << FILE_RIGHTS[min(abi, 5)]) - 1
    tcp = 0b11 if abi >= 4 else 0
    signals_and_abstract_sockets = 0b11 if abi >= 6 else 0
    handled = struct.pack("QQQ", files, tcp, signals_and_abstract_sockets)
    rules = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    wanted = dict.fromkeys(readable, READ) | dict.fromkeys(writable, READ | WRITE)
    for path in filter(os.path.exists, wanted):
        target = os.open(path, os.O_PATH)
        rights = wanted[path] & (files if os.path.isdir(path) else READ_FILE | WRITE_FILE)
        call("syscall", ADD_RULE, rules, PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
        os.close(target)
    return rules


def enforce(rules: int) -> None:
    call("syscall", RESTRICT_SELF, rules, 0)
