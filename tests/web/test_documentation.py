"""The manual covers every variable, command, option and public route, and names real files."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest

from app.settings import Settings
from tests.support.commands import commands_of

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"

# A fenced block, a heading, a table row, or a paragraph or list item.
BLOCK = re.compile(
    r"^```.*?^```|^[#|][^\n]*|^[^\n]+(?:\n(?![#|]|```|- |\d+\. )[^\n]+)*", re.M | re.S
)


@dataclass
class Section:
    heading: str
    parent: "Section | None" = None
    passages: list[str] = field(default_factory=list)
    """The paragraphs, table rows and lines of code before the next heading."""

    @property
    def level(self):
        return len(self.heading) - len(self.heading.lstrip("#"))


def split_sections(page):
    sections = [Section("")]
    for block in BLOCK.findall(page):
        if block.startswith("#"):
            section = Section(block, sections[-1])
            while section.parent.level >= section.level:
                section.parent = section.parent.parent
            sections.append(section)
        else:
            sections[-1].passages += block.splitlines() if block.startswith("```") else [block]
    return sections


def has_word(word, text):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", " ".join(text.split())) is not None


def passages_about(command, page):
    """Yields the passages that document a command.

    These are the passages that name the command. A passage that names no command also counts, if
    its section has the command as its heading or as the start of a passage. So does the
    introduction above a command's heading, which gives the options that several commands share.
    """
    for section in split_sections(page):
        yield from (passage for passage in section.passages if has_word(command, passage))
        if has_word(command, section.heading):
            nearby = [*section.passages, *section.parent.passages]
            yield section.heading
        elif any(re.match(rf"[|`$ ]*{command}(?![\w-])", text) for text in section.passages):
            nearby = section.passages
        else:
            continue
        yield from (passage for passage in nearby if not re.search(r"\betude\s+\w", passage))


def undocumented(command, options, pages):
    text = "\n".join(passage for page in pages for passage in passages_about(command, page))
    return [word for word in (command, *options) if not has_word(word, text)]


def test_the_settings_page_lists_exactly_the_variables_that_commands_read():
    variables = {f"ETUDE_{name.upper()}" for name in Settings.model_fields}
    variables |= {x.envvar for _, command in commands_of() for x in command.params if x.envvar}
    # Code could also read a variable straight from the environment.
    for source in [*ROOT.glob("app/**/*.py"), *ROOT.glob("grader/**/*.py")]:
        variables |= set(re.findall(r"\bETUDE_\w+", source.read_text()))
    listed = re.findall(
        r"^\| `([A-Z_]+)`", (DOCS / "operators/settings.md").read_text(), re.MULTILINE
    )
    assert sorted(listed) == sorted(variables)


def test_every_option_is_documented_with_its_command():
    pages = [page.read_text() for page in DOCS.rglob("*.md")]
    missing = []
    for name, command in commands_of():
        words = [word for param in command.params for word in (*param.opts, *param.secondary_opts)]
        options = [word for word in words if word.startswith("--")]
        missing += [f"{name}: {word}" for word in undocumented(name, options, pages)]
    assert missing == []


@pytest.mark.parametrize(
    ("page", "missing"),
    [
        ("Run `etude grade`\nwith `--seed`.", []),
        ("Each takes `--seed`.\n\n| `etude grade` | Grades. |", []),
        ("## Commands\n\nEach takes `--seed`.\n\n### `etude grade`", []),
        ("## Files\n\n```sh\n# Try\netude grade\n```\n\n| `--seed N` | Seeds. |", []),
        ("Run `etude grade --seeds 3`.", ["--seed"]),
        ("Run `etude gradebook --seed`.", ["etude grade", "--seed"]),
        ("| `etude grade` | Grades. |\n| `etude check --seed` | Checks. |", ["--seed"]),
        ("## `etude grade`\n\nGrades.\n\n## Other\n\nGive `--seed`.", ["--seed"]),
        ("See also `etude grade`.\n\nGive `--seed`.", ["--seed"]),
    ],
)
def test_an_option_counts_only_as_a_whole_word_beside_its_command(page, missing):
    assert undocumented("etude grade", ["--seed"], [page]) == missing


def test_every_public_route_is_documented(make_client):
    text = (DOCS / "api.md").read_text()
    paths = make_client().get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    assert len(routes) >= 4
    assert [route for route in routes if route not in text] == []


def anchors_of(page):
    headings = (section.heading.lstrip("# ") for section in split_sections(page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    anchors, broken = cache(anchors_of), []
    for page in [ROOT / "README.md", *DOCS.rglob("*.md")]:
        prose = re.sub(r"(`+).*?\1", "", page.read_text(), flags=re.DOTALL)
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_source_path_in_the_manual_exists():
    # A path with a placeholder, such as tests/releases/VERSION/, is tested up to the placeholder.
    source_path = re.compile(
        r"(?<![\w/.-])(?:app|benchmarks|grader|migrations|static|tests|\.ci)/"
        r"(?:(?![A-Z]{2})[\w.-]*\w/?)*"
    )
    named = {
        (page.name, path)
        for page in [ROOT / "README.md", *DOCS.rglob("*.md")]
        for path in source_path.findall(page.read_text())
    }
    assert ("architecture.md", "grader/runtime/messages.py") in named
    assert sorted((page, path) for page, path in named if not (ROOT / path).exists()) == []
