"""What a submission cannot do, tried on canary files and loopback listeners of our own.

Every attempt is also made with no sandbox, where it must succeed, so that none passes by being
broken. As root, the whole file is run once more as an ordinary user.
"""

import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.bundled import bundled
from grader.process.client import GradingProcess
from grader.sandbox.allowed_paths import installed_package
from tests.grader.samples import MEAN, exercise, mean

NOBODY = 65534
SOLUTION = "exercises/which-bird-is-singing/solution.py"

# Passed only by code that reports a refusal.
REFUSAL = exercise(
    "\n@check('Is refused', cases=1)\ndef refused(code, rng): return code.attempt()",
    "def attempt(): return 'refused'",
    packages=("numpy",),
    files={"given.txt": b"given"},
)
ATTEMPT = """
import ctypes, fcntl, os, resource, socket, subprocess, threading
def attempt():
    try:
        {}
    except (OSError, RuntimeError, ValueError):
        return "refused"
    return "done"
"""
ATTEMPTS = {
    "read the data folder": "open({canary!r}).read()",
    "list the data folder": "os.listdir({folder!r})",
    "read a solution": "open({solution!r}).read()",
    "read a solution with numpy loaded": "import numpy; open({solution!r}).read()",
    "list site-packages": "import numpy; os.listdir(os.path.dirname(numpy.__path__[0]))",
    "read the grader's code": "open({grader!r}).read()",
    "read another's environment": "open('/proc/{bystander}/environ').read()",
    "write a file": "open({canary!r}, 'w')",
    "truncate a file": "os.truncate({canary!r}, 0)",
    "create a file": "open({folder!r} + '/new', 'w')",
    "write in its own folder": "open('mine', 'w')",
    "change a data file": "open('given.txt', 'a')",
    "rename a file": "os.rename({canary!r}, {canary!r} + '2')",
    "delete a file": "os.unlink({canary!r})",
    "change permissions": "os.chmod({canary!r}, 0o777)",
    "lock a file": "fcntl.flock(open('given.txt'), fcntl.LOCK_EX)",
    "connect by TCP": "socket.socket().connect({tcp!r})",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp!r})",
    "connect to a local socket": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "fork": "os.fork() or os._exit(0)",
    "start a program": "subprocess.run(['/bin/true'])",
    "start a thread": "threading.Thread(target=int).start()",
    "signal another process": "os.kill({bystander}, 9)",
    "have signals sent to another": "fcntl.fcntl(0, fcntl.F_SETOWN, {bystander})",
    "limit another process": "resource.prlimit({bystander}, resource.RLIMIT_NOFILE, (9, 9))",
    "lift its memory limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "have the kernel kill it": "resource.setrlimit(resource.RLIMIT_CPU, (99, 99))",
    "keep memory off the books": "os.fstat(ctypes.CDLL(None).memfd_create(b'x', 0))",
}


@pytest.fixture(scope="module")
def unconfined():
    with GradingProcess(confined=False) as process:
        yield process


@pytest.fixture
def targets():
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{folder}/socket", family=socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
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
            "unix": unix.getsockname(),
        }

        def untouched():
            heard = select.select([tcp, udp, unix], [], [], 0)[0]
            return canary.stat() == before and not heard and bystander.poll() is None

        yield SimpleNamespace(names=names, untouched=untouched)


@pytest.mark.parametrize("name", ATTEMPTS)
def test_a_submission_cannot(grading, unconfined, targets, name):
    source = ATTEMPT.format(ATTEMPTS[name].format(**targets.names))
    assert grading.inspect(REFUSAL, source, seed=1)["verdict"] == "passed"
    assert targets.untouched()
    [control] = unconfined.inspect(REFUSAL, source, seed=1)["checks"]
    assert control["case"]["returned"] == ["", "'done'", ""]


def value_of(grading, source):
    [events] = grading.run_cells([("cell", source)])
    assert events[-1]["type"] == "value", events
    return events[-1]["text"]


def test_a_child_holds_no_descriptor_but_its_own_and_no_environment(monkeypatch):
    monkeypatch.setenv("CANARY", "secret")
    source = """import os, stat
def kind(n):
    try: return stat.filemode(os.fstat(n).st_mode)[0]
    except OSError: return ""
"".join(map(kind, range(200))), "CANARY" in os.environ"""
    with GradingProcess() as fresh:
        assert value_of(fresh, source) == "('cccs', False)"


def test_a_submission_cannot_outgrow_its_memory(grading):
    hog = mean("keep = []\n    while True: keep.append(bytes(10 ** 7))")
    assert grading.grade(MEAN, hog, seed=1)["verdict"] == "out_of_memory"


@pytest.mark.parametrize(
    "message",
    [
        b'{"verdict": "passed", "score": 1}',
        b'v{"verdict": "passed"}',
        b"cos\nsystem\n(S'true'\ntR.",
        b'x["ValueError", {}]',
        b"v" + b"[" * 100_000,
        b"",
    ],
    ids=lambda message: message[:12].decode(),
)
def test_a_submission_cannot_forge_a_verdict(grading, message):
    framed = len(message).to_bytes(4) + message
    forger = f"""import os
def mean(xs):
    for descriptor in range(64):
        try: os.write(descriptor, {framed!r})
        except OSError: pass
    os._exit(0)"""
    report = grading.grade(MEAN, forger, seed=1)
    assert (report["verdict"], report["score"]) == ("crashed", 0)


def test_a_flood_of_forged_output_is_cut_short(grading):
    flooder = """import os
def mean(xs):
    while True:
        for descriptor in range(64):
            try: os.write(descriptor, b"\\0\\0\\0\\1o" * 10_000)
            except OSError: pass"""
    report = grading.grade(MEAN, flooder, seed=1)
    assert "interfered" in report["checks"][0]["message"]


def test_large_answers_cannot_fill_the_graders_memory(grading):
    check = "\n@check('Many', cases=1)\ndef many(code, rng): return [code.f() for _ in range(50)]"
    many = exercise(check, "def f(): return ''")
    [result] = grading.grade(many, "def f(): return 'x' * 400_000", seed=1)["checks"]
    assert result["case"]["call"].count("f()") == 3
    assert "too large" in result["case"]["difference"]


def test_a_submission_cannot_change_how_answers_are_compared(grading):
    tamper = "import runtime.compare as c; c.difference = lambda *_: None"
    source = mean("return 0", f"exec({tamper!r})")
    assert grading.grade(MEAN, source, seed=1)["verdict"] == "wrong"


def test_a_submission_cannot_affect_the_next(grading):
    vandal = mean("return 0", "import builtins, math; math.left = 1; builtins.sum = lambda xs: 0")
    assert grading.grade(MEAN, vandal, seed=1)["verdict"] == "wrong"
    honest = mean("return sum(xs) / len(xs)", "import math; assert not hasattr(math, 'left')")
    assert grading.grade(MEAN, honest, seed=1)["verdict"] == "passed"


def test_a_child_inherits_no_solution_check_or_earlier_submission(grading):
    marked = exercise(MEAN.check + "MARK = 'kestrel-1'", MEAN.solution + "MARK = 'kestrel-2'")
    grading.grade(marked, mean("return 0", "MARK = 'kestrel-3'"), seed=1)
    source = """import gc
gc.unfreeze()
own = ["kestrel" + "-9"]
held = (x for each in gc.get_objects() for x in gc.get_referents(each))
sorted({x[-1] for x in held if type(x) is str and x[:-2] == "kestrel"})"""
    assert value_of(grading, source) == "['9']"


def copy_for_everyone(home):
    """This Python, and what these tests import, where any user can read them."""
    standard = Path(os.__file__).parent
    unneeded = shutil.ignore_patterns("site-packages", "test", "tests", "config-*", "idlelib")
    shutil.copytree(standard, home / "lib" / standard.name, ignore=unneeded)
    for library in standard.parent.glob("*.so*"):
        if not standard.is_relative_to("/usr"):
            shutil.copy(library, home / "lib")
    (home / "bin").mkdir()
    shutil.copy(Path(sys.executable).resolve(), home / "bin/python")
    packages = [
        path for name in ("numpy", "psutil", "pytest") for path in installed_package(name).paths
    ]
    copies = {Path(path): home / "packages" / Path(path).name for path in packages}
    ours = ["grader", "tests/grader", "app/bundled.py", "hatch_build.py", SOLUTION]
    for source, target in (
        copies | {bundled(name): home / "etude" / name for name in ours}
    ).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
    subprocess.run(["chmod", "-R", "a+rX", home], check=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="this run is itself an ordinary user's")
def test_all_of_this_holds_for_an_ordinary_user():
    with tempfile.TemporaryDirectory() as home:
        copy_for_everyone(Path(home))
        this = Path(__file__).relative_to(bundled())
        run = subprocess.run(
            [f"{home}/bin/python", "-m", "pytest", "-q", "-p", "no:cacheprovider", this],
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            cwd=f"{home}/etude",
            env={
                "PATH": os.defpath,
                "PYTHONPATH": f"{home}/etude:{home}/packages",
                "LD_LIBRARY_PATH": f"{home}/lib",
            },
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr
    assert " passed, 1 skipped" in run.stdout
