"""Reads a lesson's cells, their recorded outputs and the data files that they name."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator
from itertools import pairwise

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.errors import suggest_name
from app.course.keys import Keys, fingerprint
from app.course.markdown.document import Document, replace
from app.course.markdown.parser import line_number, split_info
from app.course.model import Cell, Figure
from app.course.sessions import is_session, split_session

OPTIONS = {"python": ("static", "input", "quiet", "raises"), "output": ("varies",)}
# Matches a quoted name, or the part of an f-string before its first field.
QUOTED = re.compile(r"""["']([^"'{*\n]+)(?=["'{*])""")


def read_cells(document: Document) -> Iterator[tuple[Node, list[Cell]]]:
    """Yields each fence with its cells, and removes their recorded outputs from the document."""
    keys = Keys()
    nodes = list(document.tree.walk())
    # A node's own `next_sibling` searches all its siblings, which is slow in a long lesson.
    following = {x: after for parent in nodes for x, after in pairwise(parent.children)}
    for node in nodes:
        if _language(node) == "output":
            hint = "move it to just below its python fence, or change `output` to `text`"
            document.add_warning(line_number(node), f"this output follows no cell; {hint}")
        if _language(node) != "python":
            continue
        options = _parse_options(document, node)
        fence = following[node] if _language(following.get(node)) == "output" else None
        if "static" in options:
            if fence is not None and fence.token is not None:
                fence.token.info = "text"
            continue
        if fence is None and is_session(node.content):
            yield node, list(_session_cells(node, options, keys))
            continue
        after = _line_range(node).stop
        cell = Cell(
            key=keys.claim(fingerprint(node.content)),
            source=node.content.rstrip("\n"),
            output=None if fence is None else fence.content.rstrip("\n"),
            line=line_number(node),
            output_lines=range(after, after) if fence is None else _line_range(fence),
            varies=fence is not None and "varies" in _parse_options(document, fence),
            inputs=tuple(options.get("input", ())),
            figures=_take_figures(document, following.get(node if fence is None else fence)),
            quiet="quiet" in options,
            raises="raises" in options,
        )
        if fence is not None:
            replace(fence, "")
        yield node, [cell]


def _session_cells(fence: Node, options: dict[str, list[str]], keys: Keys) -> Iterator[Cell]:
    first, key = line_number(fence) + 1, keys.claim(fingerprint(fence.content))
    for index, each in enumerate(split_session(fence.content)):
        yield Cell(
            # The fence claims one key however it is split, so that a repeat of it keeps its own.
            key=f"{key}-cell{index + 1}" if index else key,
            source=each.source,
            output=each.output or None,
            line=first + each.start - 1,
            output_lines=range(first + each.output_lines.start, first + each.output_lines.stop),
            inputs=() if index else tuple(options.get("input", ())),
            quiet="quiet" in options,
            raises="raises" in options,
            in_session=True,
        )


def read_data_files(document: Document, cells: Iterable[Cell]) -> dict[str, bytes]:
    """Returns the files that the cells name in quotes, by their path from the lesson's folder.

    Naming a folder includes every file in it. Each file returned is also published.
    """
    folder, lesson_folder = document.folder, posixpath.dirname(document.file)
    names = {name for cell in cells for name in QUOTED.findall(cell.source)}
    files = {}
    for name in sorted(names):
        path = posixpath.normpath(posixpath.join(lesson_folder, name))
        if not path.startswith(f"{lesson_folder}/"):
            continue
        found = folder.files_under(path) if folder.is_folder(path) else [path]
        for file in filter(folder.is_file, found):
            if (data := folder.publish(file)) is not None:
                files[file.removeprefix(f"{lesson_folder}/")] = data
    return files


def _take_figures(document: Document, paragraph: Node | None) -> tuple[Figure, ...]:
    """Removes the paragraph and returns its figures, if it holds only images titled "output"."""
    if paragraph is None or paragraph.type != "paragraph":
        return ()
    images = [node for node in paragraph[0].children if node.type != "softbreak"]
    if any(node.type != "image" or node.attrs.get("title") != "output" for node in images):
        return ()
    urls = [document.resolve_url(str(image.attrs["src"]), is_image=True) for image in images]
    replace(paragraph, "")
    return tuple(Figure(url, x.content) for url, x in zip(urls, images, strict=True) if url)


def _language(node: Node | None) -> str | None:
    return split_info(node.info)[0] if node is not None and node.type == "fence" else None


def _line_range(fence: Node) -> range:
    """Returns the fence's line numbers, counted from 1."""
    assert fence.map is not None
    return range(fence.map[0] + 1, fence.map[1] + 1)


def _parse_options(document: Document, fence: Node) -> dict[str, list[str]]:
    """Parses the options after a fence's language, as in `python input="Ada"`."""
    language, rest = split_info(fence.info)
    options: dict[str, list[str]] = {}
    try:
        words = shlex.split(rest)
    except ValueError:
        document.add_error(line_number(fence), "a quotation mark on this line is never closed")
        words = []
    for word in words:
        name, _, value = word.partition("=")
        options.setdefault(name.casefold(), []).append(value)
    known = OPTIONS[language]
    for name in options.keys() - known:
        hint = suggest_name(name, known, f"the options are: {', '.join(known)}")
        message = f'unknown option "{name}" on this {language} fence; {hint}'
        document.add_warning(line_number(fence), message)
    return options
