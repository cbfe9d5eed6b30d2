"""A lesson's runnable fences, their recorded outputs, and the data files that they name."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator

from markdown_it.tree import SyntaxTreeNode as Node

from app.course.errors import suggest_name
from app.course.keys import Keys, fingerprint
from app.course.markdown.document import Document, replace
from app.course.markdown.parser import line_of, split_info
from app.course.model import Cell, Figure

OPTIONS = {"python": ("static", "input"), "output": ("varies",)}
# A quoted name, or as much of an f-string as comes before its first field.
QUOTED = re.compile(r"""["']([^"'{*\n]+)(?=["'{*])""")


def read_cells(document: Document) -> Iterator[tuple[Node, Cell]]:
    keys = Keys()
    for node in list(document.tree.walk()):
        if _language(node) == "output":
            cure = "move it to just below its python fence, or call it text"
            document.fault(line_of(node), f"this output follows no cell; {cure}", blocking=False)
        if _language(node) != "python":
            continue
        options = _options(document, node)
        fence = node.next_sibling if _language(node.next_sibling) == "output" else None
        if "static" in options:
            if fence is not None and fence.token is not None:
                fence.token.info = "text"
            continue
        after = _lines(node).stop
        cell = Cell(
            key=keys.claim(fingerprint(node.content)),
            source=node.content.rstrip("\n"),
            output=None if fence is None else fence.content.rstrip("\n"),
            line=line_of(node),
            output_lines=range(after, after) if fence is None else _lines(fence),
            varies=fence is not None and "varies" in _options(document, fence),
            inputs=tuple(options.get("input", ())),
            figures=_take_figures(document, (node if fence is None else fence).next_sibling),
        )
        if fence is not None:
            replace(fence, "")
        yield node, cell


def data_files(document: Document, cells: Iterable[Cell]) -> dict[str, bytes]:
    """Each file beside the lesson that a cell names in quotes, and all of a folder so named."""
    folder, home = document.folder, posixpath.dirname(document.file)
    names = {name for cell in cells for name in QUOTED.findall(cell.source)}
    files = {}
    for name in sorted(names):
        path = posixpath.normpath(posixpath.join(home, name))
        if not path.startswith(f"{home}/"):
            continue
        found = folder.files_under(path) if folder.is_folder(path) else [path]
        for file in filter(folder.is_file, found):
            if (data := folder.publish(file)) is not None:
                files[file.removeprefix(f"{home}/")] = data
    return files


def _take_figures(document: Document, paragraph: Node | None) -> tuple[Figure, ...]:
    """The images titled "output", if they are all that the paragraph below a cell holds."""
    if paragraph is None or paragraph.type != "paragraph":
        return ()
    images = [node for node in paragraph[0].children if node.type != "softbreak"]
    if any(node.type != "image" or node.attrs.get("title") != "output" for node in images):
        return ()
    urls = [document.address(str(image.attrs["src"]), is_image=True) for image in images]
    replace(paragraph, "")
    return tuple(Figure(url, x.content) for url, x in zip(urls, images, strict=True) if url)


def _language(node: Node | None) -> str | None:
    return split_info(node.info)[0] if node is not None and node.type == "fence" else None


def _lines(fence: Node) -> range:
    assert fence.map is not None
    return range(fence.map[0] + 1, fence.map[1] + 1)


def _options(document: Document, fence: Node) -> dict[str, list[str]]:
    language, rest = split_info(fence.info)
    options: dict[str, list[str]] = {}
    try:
        words = shlex.split(rest)
    except ValueError:
        document.fault(line_of(fence), "a quotation mark on this line is never closed")
        words = []
    for word in words:
        name, _, value = word.partition("=")
        options.setdefault(name.casefold(), []).append(value)
    known = OPTIONS[language]
    for name in options.keys() - known:
        cure = suggest_name(name, known, f"it can have: {', '.join(known)}")
        message = f'unknown option "{name}" on this {language} fence; {cure}'
        document.fault(line_of(fence), message, blocking=False)
    return options
