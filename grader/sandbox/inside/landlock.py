"""Uses Landlock to limit which files a child can open."""

import os
import struct
from collections.abc import Iterable

from .libc import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
READ_FILE, READ_DIR = 1 << 2, 1 << 3
PATH_BENEATH = 1

# The number of file access rights in each Landlock version. Later versions have at least as many.
FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}


def version() -> int:
    """Return the kernel's Landlock version, or 0 if it has no Landlock."""
    try:
        return call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def create_ruleset(readable: Iterable[str]) -> int:
    """Create a ruleset that only allows reading under these paths, and return its descriptor."""
    abi = version()
    files = (1 << FILE_RIGHTS[min(abi, 5)]) - 1
    tcp = 0b11 if abi >= 4 else 0
    signals_and_abstract_sockets = 0b11 if abi >= 6 else 0
    handled = struct.pack("QQQ", files, tcp, signals_and_abstract_sockets)
    rules = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    for path in filter(os.path.exists, readable):
        target = os.open(path, os.O_PATH)
        rights = READ_FILE | READ_DIR if os.path.isdir(path) else READ_FILE
        call("syscall", ADD_RULE, rules, PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
        os.close(target)
    return rules


def enforce(rules: int) -> None:
    call("syscall", RESTRICT_SELF, rules, 0)
    os.close(rules)
