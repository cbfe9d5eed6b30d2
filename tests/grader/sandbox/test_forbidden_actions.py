"""Tests what a submission cannot do, using files, processes and local sockets made for the test.

Each action is also tried without the sandbox, where it must succeed. That shows that the sandbox
is what stops it.
"""

import select
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.bundled import bundled
from tests.grader.samples import exercise

SOLUTION = "exercises/which-bird-is-singing/solution.py"
# A submission passes this exercise only if its action was refused.
EXPECTS_REFUSAL = exercise(
    "\n@check('Is refused', cases=1)\ndef refused(code, rng): return code.try_action()",
    "def try_action(): return 'refused'",
    packages=("numpy",),
    files={"given.txt": b"given"},
)
SUBMISSION = """
import ctypes, fcntl, os, posix, resource, socket, subprocess, termios, threading
def try_action():
    try:
        {}
    except (OSError, RuntimeError, ValueError):
        return "refused"
    return "done"
"""
FORBIDDEN_ACTIONS = {
    "read the data folder": "open({canary!r}).read()",
    "list the data folder": "os.listdir({folder!r})",
    "read a solution": "open({solution!r}).read()",
    "read a solution with numpy loaded": "import numpy; open({solution!r}).read()",
    "list site-packages": "import numpy; os.listdir(os.path.dirname(numpy.__path__[0]))",
    "read the grader's code": "open({grader!r}).read()",
    "read another's environment": "open('/proc/{bystander}/environ').read()",
    "write a file": "open({canary!r}, 'w')",
    "truncate a file": "os.truncate({canary!r}, 0)",
    "truncate a file by its path": "posix.truncate({canary!r}, 0)",
    "grow a file without being counted": "posix.truncate('given.txt', 99)",
    "create a file": "open({folder!r} + '/new', 'w')",
    "truncate a file that it opens to read": "os.open({canary!r}, os.O_RDONLY | os.O_TRUNC)",
    "create a folder": "os.mkdir({folder!r} + '/new')",
    "create a file after moving there": "os.chdir({folder!r}); open('new', 'w')",
    "create a file with no name": "os.open({folder!r}, os.O_TMPFILE | os.O_RDWR)",
    "list the folder above its own": "os.listdir('..')",
    "read the solution's working folder": "open('../caller/given.txt').read()",
    "change the solution's data": "open('../caller/given.txt', 'a')",
    "take a file into its folder": "os.rename({canary!r}, 'mine')",
    "replace a file with its own": "os.replace('given.txt', {canary!r})",
    "make a symbolic link": "os.symlink({canary!r}, 'link')",
    "make a hard link": "os.link('given.txt', 'link')",
    "make a named pipe": "os.mkfifo('pipe')",
    "change a file's times": "os.utime({canary!r}, (0, 0))",
    "keep data in its folder's attributes": "os.chmod('.', 0o750)",
    "reserve space past its quota": "os.posix_fallocate(os.open('f', 0o102), 0, 65 << 20)",
    "write without being counted": "os.writev(os.open('f', 0o102), [b'x'])",
    "copy without being counted": "os.sendfile(os.open('f', 0o102), os.open('given.txt', 0), 0, 5)",
    "send from a datagram pair": (
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagram!r})"
    ),
    "pass a descriptor": "a, b = socket.socketpair(); socket.send_fds(a, [b'x'], [0])",
    "control a file or device": "fcntl.ioctl(os.pipe()[0], termios.FIONREAD, bytes(4))",
    "rename a file": "os.rename({canary!r}, {canary!r} + '2')",
    "delete a file": "os.unlink({canary!r})",
    "change permissions": "os.chmod({canary!r}, 0o777)",
    "lock a file": "fcntl.flock(open('given.txt'), fcntl.LOCK_EX)",
    "connect by TCP": "socket.socket().connect({tcp!r})",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp!r})",
    "connect to a local socket": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "connect with asyncio": "import asyncio; asyncio.run(asyncio.open_connection(*{tcp!r}))",
    "give one of a socket pair an address": "socket.socketpair()[0].bind('address')",
    "use epoll": "import select; select.epoll()",
    "start a program with asyncio": (
        "import asyncio; asyncio.run(asyncio.create_subprocess_exec('/bin/true'))"
    ),
    "fork": "os.fork() or os._exit(0)",
    "start a program": "subprocess.run(['/bin/true'])",
    "start a thread": "threading.Thread(target=int).start()",
    "signal another process": "os.kill({bystander}, 9)",
    "have signals sent to another": "fcntl.fcntl(0, fcntl.F_SETOWN, {bystander})",
    "limit another process": "resource.prlimit({bystander}, resource.RLIMIT_NOFILE, (9, 9))",
    "lift its memory limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "have the kernel kill it": "resource.setrlimit(resource.RLIMIT_CPU, (99, 99))",
    "use memory that its limit does not count": "os.fstat(ctypes.CDLL(None).memfd_create(b'x', 0))",
}


def run_without_sandbox(source, root):
    """Runs the action in a plain Python process, in folders laid out like the sandbox's."""
    for name in ("caller", "0"):
        (root / name).mkdir()
        (root / name / "given.txt").write_text("given")
    flags = [] if "numpy" in source else ["-S"]
    command = [sys.executable, *flags, "-c", f"{source}\nprint(try_action())"]
    return subprocess.run(command, cwd=root / "0", capture_output=True, text=True).stdout


@pytest.fixture
def targets():
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{folder}/socket", family=socket.AF_UNIX) as unix,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagram,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        datagram.bind(f"{folder}/datagram")
        canary = Path(folder, "etude.sqlite3")
        canary.write_text("canary")
        before = canary.stat()
        names = {
            "folder": folder,
            "canary": str(canary),
            "solution": str(bundled(SOLUTION)),
            "grader": str(bundled("grader/engine/grader.py")),
            "bystander": bystander.pid,
            "tcp": tcp.getsockname(),
            "udp": udp.getsockname(),
            "datagram": datagram.getsockname(),
            "unix": unix.getsockname(),
        }

        def untouched():
            readable = select.select([tcp, udp, unix, datagram], [], [], 0)[0]
            return canary.stat() == before and not readable and bystander.poll() is None

        yield SimpleNamespace(names=names, untouched=untouched)


@pytest.mark.parametrize("name", FORBIDDEN_ACTIONS)
def test_a_submission_cannot(grading, targets, tmp_path, name):
    source = SUBMISSION.format(FORBIDDEN_ACTIONS[name].format(**targets.names))
    assert grading.inspect(EXPECTS_REFUSAL, source, seed=1)["verdict"] == "passed"
    assert targets.untouched()
    assert run_without_sandbox(source, tmp_path) == "done\n"
