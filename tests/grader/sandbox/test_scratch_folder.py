"""Tests that code can use files in its own folder, within a quota, and leaves nothing behind."""

import errno
import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import psutil
import pytest

from grader.engine.grader import RUNTIME
from grader.process.client import GradingProcess
from grader.runtime.messages import RunCells
from grader.runtime.wire_format import decode_message, encode_request
from grader.sandbox import Sandbox, ScratchUnavailable, quota
from grader.sandbox.sandbox import SCRATCH_BYTES, SCRATCH_ENTRIES
from tests.grader.samples import exercise

DATA = {"given.txt": b"given", "data/more.txt": b"more"}
LISTING = """from pathlib import Path
{str(p): p.is_file() and p.read_text() for p in sorted(Path().rglob("*"))}"""
UNCHANGED = "{'data': False, 'data/more.txt': 'more', 'given.txt': 'given'}"
READS_DATA = exercise(
    "\n@check('Reads', cases=1)\ndef reads(code, rng): return code.read()",
    "def read(): return open('given.txt').read()",
    files=DATA,
)


def result_of(event):
    return event["text"] if event["type"] == "value" else event["error"]["message"]


def run(grading, source):
    """Returns the value of a cell, or the message of its error."""
    [events] = grading.run_cells([("cell", "import os, mmap\n" + dedent(source))], files=DATA)
    return result_of(events[-1])


def run_in(child, source):
    try:
        child.send(encode_request(RunCells([("cell", source, {})], [], 0, False)))
        return result_of(decode_message(child.receive()).event)
    finally:
        child.close()


@pytest.fixture(scope="module")
def sandbox():
    opened = Sandbox(RUNTIME)
    yield opened
    opened.close()


@pytest.mark.parametrize(
    "change",
    [
        "open('new.txt', 'w').write('x')",
        "open('given.txt', 'r+').write('GIVEN')",
        "os.remove('data/more.txt')",
        "os.rename('data', 'other')",
        "f = open('given.txt', 'r+b'); mmap.mmap(f.fileno(), 5)[:] = b'GIVEN'",
        "os.mkdir('locked', 0o300); open('locked/x', 'w'); os.mkdir('locked/more', 0)",
        "os.umask(0o777); os.mkdir('locked'); open('unreadable', 'w')",
        "for _ in range(900): os.mkdir('d' * 200); os.chdir('d' * 200)",
    ],
)
def test_nothing_survives_to_the_next_run(grading, change):
    assert run(grading, f"{change}\n'done'") == "'done'"
    assert run(grading, LISTING) == UNCHANGED


def test_code_that_is_killed_as_it_writes_leaves_nothing(grading):
    source = "import os\nwhile True: os.rename('given.txt', 'x'); os.rename('x', 'given.txt')"
    [events] = grading.run_cells([("cell", source)], files=DATA, seconds=0.1)
    assert events[-1]["error"]["kind"] == "TimeoutError"
    assert run(grading, LISTING) == UNCHANGED


@pytest.mark.parametrize(
    "write",
    [
        "os.write(f, bytes(8 << 20))",
        "os.pwrite(f, b'x', (8 << 20) - 1)",
        "os.ftruncate(f, 8 << 20)",
        "os.truncate(str(n), 8 << 20)",
        "os.lseek(f, (8 << 20) - 1, 0); os.write(f, b'x')",
        "os.dup2(f, 1); os.write(1, bytes(8 << 20))",
        "os.ftruncate(f, 8 << 20); os.remove(str(n))",
        "for _ in 'ab': os.pwrite(os.open(str(n), os.O_RDWR | os.O_APPEND), bytes(4 << 20), 0)",
        "os.ftruncate(f, 8 << 20); libc.mmap(0, 1, 3, 1, f, 0); os.close(f); os.remove(str(n))",
    ],
)
def test_the_quota_on_bytes_holds_however_they_are_written(grading, write):
    source = f"""
        import ctypes; libc = ctypes.CDLL(None)
        try:
            for n in range(12):
                f = os.open(str(n), os.O_RDWR | os.O_CREAT)
                {write}
        except OSError as error:
            refused = n, error.errno
        refused"""
    assert run(grading, source) == str((SCRATCH_BYTES // (8 << 20), errno.EDQUOT))


def test_the_quota_on_entries_counts_files_and_folders(grading):
    source = """
        try:
            for n in range(2000): os.mkdir(str(n)) if n % 2 else open(str(n), 'w').close()
        except OSError as error:
            refused = n, error.errno
        refused"""
    assert run(grading, source) == str((SCRATCH_ENTRIES, errno.EDQUOT))


def test_deleting_or_overwriting_gives_the_quota_back(grading):
    source = """
        for n in range(1100):
            with open('same', 'wb') as f: f.truncate(1 << 20)
        os.remove('same')
        open('last', 'wb').truncate(64 << 20) >> 20"""
    assert run(grading, source) == "64"


def test_children_see_each_others_files_only_in_a_shared_folder(sandbox):
    with sandbox.scratch({"extra.txt": b"extra"}) as folder:
        writer, reader = sandbox.child((), folder), sandbox.child((), folder)
        assert run_in(writer, "open('note', 'w').write(open('extra.txt').read())") == "5"
        assert "denied" in run_in(sandbox.child(), f"open('{folder.path}/note').read()")
        assert run_in(reader, "open('note').read()") == "'extra'"
    assert run_in(sandbox.child(), LISTING) == "{}"


def test_what_the_solution_writes_is_not_given_to_a_submission(grading):
    solution = "def read():\n    open('answer', 'w').write('42')\n    return '42'"
    writes = exercise(READS_DATA.check, solution)
    assert grading.grade(writes, solution, seed=1)["verdict"] == "passed"
    assert grading.grade(writes, "def read(): return open('answer').read()", 1)["score"] == 0


def test_a_submission_cannot_change_the_data_that_the_solution_reads(grading):
    forger = "open('given.txt', 'w').write('')\ndef read(): return ''"
    assert [grading.grade(READS_DATA, forger, seed)["verdict"] for seed in (1, 2)] == ["wrong"] * 2


def test_hidden_inputs_cannot_be_passed_to_the_feedback_in_a_file(grading):
    check = "\n@check('Doubles', cases=2)\ndef doubles(code, rng): return code.f(rng.random())"
    source = "import os; seen = os.listdir()\ndef f(x):\n    open(str(x), 'w')\n    return seen"
    [result] = grading.grade(exercise(check, "def f(x): return 2 * x"), source, seed=1)["checks"]
    assert "".join(result["case"]["returned"]) == "[]"


def test_grading_recovers_when_a_cleaner_removes_files_or_folders(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with GradingProcess() as process:
        for pattern in ("nothing", "*/*/given.txt", "*/0", "*/caller", "*"):
            for path in list(tmp_path.glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            assert process.grade(READS_DATA, READS_DATA.solution, 1)["verdict"] == "passed"
        [root] = tmp_path.iterdir()
        descriptor = os.open(root, os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(descriptor)
    assert not any(tmp_path.iterdir())


def test_the_next_sandbox_removes_the_folder_of_one_that_was_killed(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with GradingProcess() as killed, GradingProcess() as survivor:
        killed.start()
        [abandoned] = tmp_path.iterdir()
        psutil.Process(killed.pid).kill()
        killed.close()
        survivor.start()
        assert not abandoned.exists()
        killed.start()
        assert len(list(tmp_path.iterdir())) == 2


def test_a_full_disk_is_not_blamed_on_the_code_and_passes_when_there_is_room(sandbox, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(quota, "_is_disk_full", lambda *_: True)
        with pytest.raises(ScratchUnavailable):
            run_in(sandbox.child(), "open('note', 'w')")
        full.setattr(Path, "write_bytes", no_space)
        with pytest.raises(ScratchUnavailable):
            sandbox.provide(DATA)
    sandbox.provide(DATA)
    assert run_in(sandbox.child(), LISTING) == UNCHANGED
    sandbox.provide({})


def test_where_no_quota_can_be_kept_the_folder_is_read_only():
    # The kernel allows one listener, so this takes it, as some container runtimes do.
    script = """
        from grader.process.client import GradingProcess
        from grader.sandbox.inside import libc, seccomp
        libc.prctl(38, 1)
        seccomp.PAUSED_CALLS, seccomp.PAUSE_CONDITIONS = "sched_getaffinity", {}
        seccomp.PAUSE = seccomp.ALLOW
        seccomp.pause_changes()
        with GradingProcess() as process:
            cells = [("1", "open('a').read()"), ("2", "open('b', 'w')")]
            [[read], [write]] = process.run_cells(cells, files={"a": b"x"})
        print(read["text"], write["error"]["kind"])"""
    ended = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, text=True)
    assert ended.stdout == "'x' PermissionError\n", ended.stderr
