"""Runs `etude` commands in forks of a process that has imported Etude, which saves each 1.5 s."""

import multiprocessing
import os
import subprocess

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.support.reuse.preloaded"])


class ForkedCommand:
    """A running `etude` command, with those methods of `subprocess.Popen` that the tests use."""

    def __init__(self, args, env, log_file):
        self.args = list(map(str, args))
        self._process = CONTEXT.Process(target=run, args=(self.args, env, log_file), daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def run(args, env, log_file):
    from app.cli import main

    os.environ.clear()
    os.environ.update(env)
    with log_file.open("a") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    main(args, prog_name="etude")


def start_command(args, env, log_file, program=None):
    """Starts `etude ARGS` with a new log: in a fork or, given a `program`, in a new interpreter."""
    with log_file.open("w") as log:
        if program:
            return subprocess.Popen([*program, *args], env=env, stdout=log, stderr=log)
    return ForkedCommand(args, env, log_file)
