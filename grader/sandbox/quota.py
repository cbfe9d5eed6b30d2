"""Enforces the quota on a scratch folder, by approving each system call that could change it.

File system quotas need root, and a size-limited tmpfs needs namespaces, which Docker refuses. So a
seccomp filter pauses these calls until a thread of the caller has answered. The answer depends on
the call's numeric arguments and on the kernel's own records, never on the child's memory, and a
child has only one thread, so it cannot change the call while it waits. Landlock decides where a
child may write, and this module only how much.
"""

import errno
import fcntl
import os
import select
import shutil
import signal
import stat
import struct
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.sandbox.scratch import ScratchFolder

# From linux/seccomp.h: two ioctl requests, their structures, and the flag that lets a call proceed.
RECEIVE, RESPOND = 0xC0502100, 0xC0182101
NOTIFICATION, RESPONSE = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")
CONTINUE = 1

ASSURED_BYTES = 1 << 20
"""A full disk gives no verdict only within this much. Otherwise, code that fills a small disk by
itself would be tried again for ever."""


class QuotaMonitor:
    """Answers the paused calls of one fork server's children, until all of them have ended.

    Each folder may grow by `max_bytes`, and by `max_entries` files and folders.
    """

    def __init__(self, listener: int, server_pid: int, max_bytes: int, max_entries: int) -> None:
        self._listener, self._server_pid = listener, server_pid
        self._max_bytes, self._max_entries = max_bytes, max_entries
        # Imported here because the module only works on Linux.
        from grader.sandbox.inside import seccomp

        self._create_flags = seccomp.CREATE_FLAGS
        self._call_names = {number: name for name, number in seccomp.call_numbers().items()}
        threading.Thread(target=self._serve, name="quota", daemon=True).start()

    def _serve(self) -> None:
        poller = select.poll()
        poller.register(self._listener, select.POLLIN)
        try:
            while poller.poll()[0][1] & select.POLLIN:
                # Either request fails if the child has been killed meanwhile.
                with suppress(FileNotFoundError, InterruptedError):
                    self._answer_one()
        finally:
            # From now on the kernel refuses every such call.
            os.close(self._listener)

    def _answer_one(self) -> None:
        notification = fcntl.ioctl(self._listener, RECEIVE, bytes(NOTIFICATION.size))
        key, pid, _, number, _, _, *arguments = NOTIFICATION.unpack(notification)
        with _lock:
            error = self._find_error(pid, self._call_names[number], arguments)
        fcntl.ioctl(
            self._listener, RESPOND, RESPONSE.pack(key, 0, -error, 0 if error else CONTINUE)
        )

    def _find_error(self, pid: int, call: str, arguments: Sequence[int]) -> int:
        """Charge a call to its folder. Return the error number to refuse it with, or else 0."""
        if pid == self._server_pid:
            return 0
        try:
            growth = self._growth(pid, call, arguments)
        except OSError:
            return errno.EBADF
        if growth is None:
            return 0
        if (folder := _folders.get(pid)) is None:
            return errno.EPERM
        folder.touched = True
        size, entries = growth
        if not self._fits(folder, size, entries):
            # Deleting gives nothing back by itself, since an open file keeps its space.
            with suppress(OSError):
                folder.added_bytes, folder.added_entries = _measure(folder)
            if not self._fits(folder, size, entries):
                return errno.EDQUOT
        folder.added_bytes += size
        folder.added_entries += entries
        if (
            (size or entries)
            and folder.added_bytes <= ASSURED_BYTES
            and _is_disk_full(folder, size)
        ):
            folder.disk_full = True
            os.kill(pid, signal.SIGKILL)
        return 0

    def _growth(self, pid: int, call: str, arguments: Sequence[int]) -> tuple[int, int] | None:
        """Return the most bytes and entries that a call can add, or None if it changes no file."""
        match call, arguments:
            case "write" | "pwrite64" | "ftruncate", [descriptor, *_]:
                return _file_growth(pid, descriptor & 0xFFFFFFFF, call, arguments)
            case ("open", [_, flags, *_]) | ("openat", [_, _, flags, *_]):
                return 0, int(bool(flags & self._create_flags))
            case "mkdir" | "mkdirat", _:
                return 0, 1
        return 0, 0

    def _fits(self, folder: ScratchFolder, size: int, entries: int) -> bool:
        return (
            folder.added_bytes + size <= self._max_bytes
            and folder.added_entries + entries <= self._max_entries
        )


# Shared by all monitors, because children of different fork servers can share a folder.
_lock = threading.Lock()
_folders: dict[int, ScratchFolder] = {}


def allow_changes(pid: int, folder: ScratchFolder) -> None:
    """Let a child change its folder, within the quota."""
    with _lock:
        _folders[pid] = folder


def refuse_changes(pid: int) -> None:
    """Refuse all further changes by a child. If it has made any, its folder is now `touched`."""
    with _lock:
        _folders.pop(pid, None)


def _file_growth(
    pid: int, descriptor: int, call: str, arguments: Sequence[int]
) -> tuple[int, int] | None:
    # A hole counts in full, because a memory mapping could fill it without any system call.
    file = Path(f"/proc/{pid}/fd/{descriptor}").stat()
    if not stat.S_ISREG(file.st_mode):
        return None
    if call == "ftruncate":
        end = arguments[1]
    else:
        _, position, _, flags, *_ = Path(f"/proc/{pid}/fdinfo/{descriptor}").read_bytes().split()
        start = int(position) if call == "write" else arguments[3]
        end = (file.st_size if int(flags, 8) & os.O_APPEND else start) + arguments[2]
    return max(0, end - file.st_size), 0


def _measure(folder: ScratchFolder) -> tuple[int, int]:
    """Return the bytes and entries added to a folder. Raises OSError unless all can be seen."""
    pids = [pid for pid, its_folder in _folders.items() if its_folder is folder]
    found = [*_walk(folder.path), *(file for pid in pids for file in _deleted_files(pid, folder))]
    size = sum(each.st_size for each in found if stat.S_ISREG(each.st_mode))
    return size - sum(map(len, folder.files.values())), len(found) - folder.provided_entries


def _walk(top: Path) -> Iterator[os.stat_result]:
    pending = [str(top)]
    while pending:
        with os.scandir(pending.pop()) as entries:
            for entry in entries:
                yield entry.stat(follow_symlinks=False)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)


def _deleted_files(pid: int, folder: ScratchFolder) -> Iterator[os.stat_result]:
    """Yield the deleted files that a process still has open."""
    if os.fsencode(folder.path) in Path(f"/proc/{pid}/maps").read_bytes():
        raise OSError("a mapped file may have been deleted, and then its size cannot be read")
    for link in Path(f"/proc/{pid}/fd").iterdir():
        if (file := link.stat()).st_nlink == 0:
            yield file


def _is_disk_full(folder: ScratchFolder, size: int) -> bool:
    try:
        return shutil.disk_usage(folder.path).free <= size
    except OSError:
        return True
