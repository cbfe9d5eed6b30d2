"""Follows docs/authors/authoring.md: saves each file, runs each command and compares its output."""

import re
import shlex
from contextlib import ExitStack
from pathlib import Path

from markdown_it import MarkdownIt

from tests.support.commands import etude
from tests.support.courses import write
from tests.support.servers import eventually, serving, submit

TUTORIAL = Path(__file__).parents[2] / "docs/authors/authoring.md"


def steps():
    """Yields ("save", file, text) and ("run", words, output)."""
    above = ""
    for token in MarkdownIt().parse(TUTORIAL.read_text(encoding="utf-8")):
        if token.type == "inline":
            above = token.content
        elif token.info == "console":
            for command, output in re.findall(r"\$ (.*)\n((?:[^$].*\n)*)", token.content):
                yield "run", shlex.split(command), output
        elif token.type == "fence" and (file := re.search(r"Save this as\s`(.*)`:$", above)):
            yield "save", file[1], token.content


def test_the_tutorial_leads_from_an_empty_folder_to_a_completed_level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        for step in steps():
            match step:
                case "save", file, text:
                    write(".", {file: text.encode()})
                case "run", ["cd", folder], "":
                    monkeypatch.chdir(folder)
                case "run", ["etude", "serve", *args], "":
                    server = stack.enter_context(serving(Path("etude-data").resolve(), args=args))
                case "run", ["etude", *args], "":
                    assert etude(*args).exit_code == 0
                case "run", ["etude", *args], shown:
                    assert etude(*args).output == shown
                case _:
                    raise AssertionError(f"This test cannot follow {step}")

        learner = server.guest()
        eventually(lambda: "27.0" in learner.get("/learn/basics/2").text)
        code = "from statistics import median"
        assert submit(learner, "middle-song", code)["verdict"] == "passed"
        levels = learner.get("/api/v1/progress").json()["levels"]
        assert [level["complete"] for level in levels] == [False, True]
