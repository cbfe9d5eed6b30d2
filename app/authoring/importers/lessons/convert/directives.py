"""Converts MyST's directives and Quarto's divs and chunks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any

from app.authoring.importers.lessons.convert import markup
from app.authoring.importers.lessons.convert.code import convert_cell, convert_listing
from app.authoring.importers.lessons.convert.images import copy_image
from app.authoring.importers.lessons.convert.includes import included_text
from app.authoring.importers.lessons.convert.inline import (
    HIDDEN_CLASS,
    convert_inline,
    numbered_caption,
    numbered_equation,
)
from app.authoring.importers.lessons.convert.page import Page
from app.authoring.importers.lessons.model import Block, SourcePlace
from app.authoring.importers.lessons.source.hiding import HIDING_ATTRIBUTE, removal_reason
from app.authoring.importers.lessons.source.settings import (
    flag,
    parse_options,
    split_options,
    text_of,
)
from app.course.markdown.parser import split_info

ALERTS = {
    **dict.fromkeys(("note", "info", "seealso", "admonition", "callout", "example"), "note"),
    **dict.fromkeys(("tip", "hint", "success"), "tip"),
    **dict.fromkeys(("important", "attention"), "important"),
    **dict.fromkeys(("caution", "danger", "error", "failure", "bug"), "caution"),
    "warning": "warning",
}
QUOTATIONS = ("epigraph", "pull-quote", "highlights", "blockquote", "margin", "sidebar", "aside")
LAYOUTS = re.compile(
    r"tab-(?:set|item)|tabbed|grid(?:-item)?(?:-card)?|card|div|container|topic|table|glossary"
    r"|rubric|centered|only|panel-\w+|columns?(?:-[\w-]+)?|content-visible|"
)
NAVIGATION = ("index", "contents", "toctree", "tableofcontents")
LESSON_BLOCKS = ("quiz", "checklist", "mistakes", "hint")
LISTINGS = ("code", "code-block", "sourcecode", "doctest")
PRIVATE = {
    "content-hidden",
    "hidden",
    "d-none",
    "notes",
    "instructor",
    "todo",
    "ifconfig",
    "comment",
}
CONDITIONS = {"when-profile", "unless-profile", "when-meta", "unless-meta", "unless-format"}
NUMBERED = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"}
NUMBERED |= {"def": "definition", "exm": "example", "exr": "exercise", "sol": "solution"}
BRACED_NAME = re.compile(r"\{([A-Za-z][\w:-]*)\}\s*(.*)")
CHUNK = re.compile(r"\{([a-z]+)[ ,]+(.*)\}")
CHUNK_LABEL = re.compile(r"^([\w-]+) +(?=[\w.]+ *=)")
"""A label that has no comma after it."""
HIDDEN_RST = re.compile(r"(?m)^ *\.\.(?: +(?:only|ifconfig|todo)::| +(?![_\[|])(?!.*::)\S|$)")
"""A conditional part or a comment, in reStructuredText."""
NESTED_DIRECTIVE = re.compile(r"(?:```|:::)\{")
CHUNK_LANGUAGES = ("python", "r", "julia", "ojs", "bash", "sql")
ATTRIBUTE = re.compile(r"""([#.]?)([\w:-]+)(?:=("[^"]*"|'[^']*'|[^\s}]*))?""")
YAML_OPTIONS = re.compile(r"\s*---+\n(.*?)^---+ *$\n?", re.DOTALL | re.MULTILINE)

ConvertText = Callable[[str, SourcePlace], str]


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: dict[str, Any]
    body: Block
    """Its text and place are those of what follows the options."""
    place: SourcePlace

    @property
    def classes(self) -> set[str]:
        return {self.name, *text_of(self.options.get("class")).split()}

    @property
    def label(self) -> str:
        return text_of(self.options.get("label") or self.options.get("name"))


def parse_directive(block: Block) -> Directive | None:
    """Returns None for an ordinary fence."""
    body = replace(block, place=block.place.below(1))
    if found := BRACED_NAME.fullmatch(block.info):
        name, options, text = found[1].casefold(), dict[str, Any](), block.text
        if header := YAML_OPTIONS.match(text):
            options, text = parse_options(header[1]), text[header.end() :]
        elif name not in CHUNK_LANGUAGES:
            options, text = split_options(text, r":(?=[\w-]+:)")
        place = body.place.below(block.text.count("\n") - text.count("\n"))
        return Directive(
            name, found[2], options, replace(body, text=text, place=place), block.place
        )
    if block.kind == "fence":
        if chunk := CHUNK.fullmatch(block.info):
            options = parse_options(CHUNK_LABEL.sub(r"\1, ", chunk[2]))
            return Directive(chunk[1], "", options, body, block.place)
        if block.info.startswith("{") and HIDDEN_CLASS.search(block.info):
            return Directive("hidden", "", {}, body, block.place)
        raw = re.fullmatch(r"\{=(\w+)\}", block.info)
        return Directive("raw", raw[1], {}, body, block.place) if raw else None
    if not block.info.startswith("{"):
        name, title = split_info(re.sub(r"^(\w+)\[(.*)\]$", r"\1 \2", block.info))
        return Directive(name, title, {}, body, block.place)
    attributes = ATTRIBUTE.findall(block.info)
    classes = [name for mark, name, _ in attributes if mark == "."]
    options = {name: value.strip("\"'") for mark, name, value in attributes if not mark}
    options["label"] = next((name for mark, name, _ in attributes if mark == "#"), "")
    options["class"] = " ".join(classes)
    known = (x for x in classes if x.startswith("callout") or x in (*ALERTS, "solution"))
    name = next(known, NUMBERED.get(options["label"].partition("-")[0], "div"))
    return Directive(name, options.get("title", ""), options, body, block.place)


def is_private(directive: Directive, page: Page) -> bool:
    """True if the source did not show the directive to all readers. It is then listed."""
    options, name = directive.options, directive.name.removesuffix("-start")
    is_for_web = text_of(options.get("when-format", "html")).startswith("html")
    conditions = (
        directive.classes & PRIVATE,
        name == "solution" and page.source.settings.get("hides_solutions"),
        name == "only" and directive.argument not in ("html", "not latex"),
        "content-visible" in directive.classes and (not is_for_web or options.keys() & CONDITIONS),
        re.search(HIDING_ATTRIBUTE, text_of(options.get("style"))),
        name == "eval-rst" and HIDDEN_RST.search(directive.body.text),
        any(x.startswith("remove") for x in directive.classes),
        name not in ("code-cell", *CHUNK_LANGUAGES) and removal_reason(options),
    )
    if any(conditions) and name not in NAVIGATION:
        page.notes.hide(directive.place, f"a hidden or conditional {name} block")
        return True
    return False


def convert_directive(directive: Directive, page: Page, convert: ConvertText) -> str:
    """`convert` converts Markdown that starts at a place."""
    name, argument, body = directive.name, directive.argument, directive.body
    if name == "code-cell" or (name in CHUNK_LANGUAGES and body.kind == "fence"):
        return _cell(directive, page)
    if name in NAVIGATION:
        if name != "index":
            page.notes.skip(directive.place, f"{{{name}}}; Etude lists lessons and topics itself")
        return ""
    if name in (*LISTINGS, "literalinclude"):
        return _listing(directive, page)
    if name == "math":
        tex = f"{argument}\n{body.text}".strip()
        label = directive.label
        return markup.displayed_maths(numbered_equation(tex, label, page) if label else tex)
    if name in ("figure", "image"):
        return _figure(directive, page, convert)
    if name == "include":
        with included_text(argument, directive.options, directive.place, page) as included:
            return convert(*included) if included else ""
    if name == "raw" and argument == "html":
        return convert(dedent(body.text), body.place)
    if name == "raw":
        page.notes.skip(directive.place, f"a raw block for {argument}")
        return ""
    if name == "list-table" and (rows := _list_table(_uncommented(body, page))):
        cells = [[convert_inline(x, body, page) for x in row] for row in rows]
        return wrap(replace(directive, name="table"), page, lambda: markup.table(cells))
    if name in LESSON_BLOCKS and body.kind == "div" and not body.info.startswith("{"):
        return markup.block(f"{name} {argument}", convert(body.text, body.place))
    # An unknown directive may hold cells, and some of those may be hidden.
    if body.kind == "fence" and not _has_markdown(name) and not NESTED_DIRECTIVE.search(body.text):
        page.notes.skip(directive.place, f"the directive {{{name}}}; any content is shown as code")
        text = f"{argument}\n{_uncommented(body, page)}".strip("\n")
        return markup.fence(text, "text") if text.strip() else ""
    # Quarto takes a callout's title from a heading at its start.
    if name.startswith("callout") and (heading := re.match(r"\s*#+ (.*)", body.text)):
        directive = replace(directive, argument=heading[1])
        body = replace(body, text="\n" * heading[0].count("\n") + body.text[heading.end() :])
    return wrap(directive, page, lambda: convert(body.text, body.place))


def _uncommented(body: Block, page: Page) -> str:
    """Removes MyST's comments from a directive whose content is not split into blocks."""
    text, count = re.subn(r"(?m)^ *%.*", "", body.text)
    if count:
        page.notes.hide(body.place, 'a comment that starts with "%"')
    return text


def _has_markdown(name: str) -> bool:
    others = (*ALERTS, *QUOTATIONS, *NUMBERED.values(), "dropdown", "toggle")
    return name in others or name.startswith("prf:") or LAYOUTS.fullmatch(name) is not None


def wrap(directive: Directive, page: Page, convert_body: Callable[[], str]) -> str:
    """Returns a directive whose content is Markdown, as the nearest thing that a lesson has."""
    name = directive.name.removesuffix("-start").removeprefix("callout-").removeprefix("prf:")
    classes, label = directive.classes | {name}, directive.label
    title = "" if name in ("only", "div", "grid") else directive.argument
    title = convert_inline(title, replace(directive.body, place=directive.place), page)
    if name == "exercise":
        heading = f"Exercise {page.number(name)}" + f": {title}" * bool(title)
        page.add_heading(heading)
        page.add_label(label, heading)
        level = "#" * min(6, page.heading_level + 1)
        return markup.paragraphs(f"{level} {heading}", convert_body())
    if name == "solution":
        page.notes.review(directive.place, "a solution that the source shows to all; it is folded")
        title = "Solution"
    elif directive.name.startswith("prf:") or label[:3] in NUMBERED.keys() - {"sol"}:
        number = "" if name == "proof" else f" {page.number(name)}"
        title = f"{name.capitalize()}{number}" + f" ({title})" * bool(title)
    if label.startswith(("fig-", "tbl-")) and name == "div":
        title = numbered_caption("Figure" if label[0] == "f" else "Table", label, "", page)
    elif label:
        page.add_label(label, title)
    page.add_content()
    body = convert_body()
    if classes & {"dropdown", "toggle", "solution"} or flag(directive.options.get("collapse")):
        fallback = name.capitalize() if name in ALERTS else "More"
        return markup.folded(page.unlinked(title) or fallback, body)
    if directive.name.startswith(("callout", "prf:")) or name in ALERTS:
        kinds = (ALERTS[x] for x in sorted(classes - {"admonition"}) if x in ALERTS)
        return markup.alert(next(kinds, "note"), title, body)
    if name not in (*QUOTATIONS, *NUMBERED.values()) and not LAYOUTS.fullmatch(name):
        page.notes.skip(directive.place, f'the style of a "{name}" block; its text is kept')
    text = markup.paragraphs(markup.bold(title), body)
    return markup.with_prefix(text, "> ") if name in QUOTATIONS and text else text


def _cell(directive: Directive, page: Page) -> str:
    cell = replace(directive.body, options=directive.options)
    if name := text_of(directive.options.get("load")):
        with included_text(name, {}, directive.place, page) as included:
            cell = replace(cell, text=included[0] if included else "")
    return convert_cell(cell, page, "python" if directive.name == "code-cell" else directive.name)


def _listing(directive: Directive, page: Page) -> str:
    block, language = replace(directive.body, kind="indented"), directive.argument
    if directive.name == "literalinclude":
        with included_text(language, directive.options, directive.place, page) as included:
            block = replace(block, text=included[0] if included else "")
        language = text_of(directive.options.get("language")) or language.rpartition(".")[2]
    caption = convert_inline(text_of(directive.options.get("caption")), block, page)
    if directive.label:
        page.add_label(directive.label, caption)
    text = block.text.strip("\n")
    code = convert_listing(replace(block, text=text), language, page) if text else ""
    return markup.paragraphs(markup.bold(caption), code)


def _figure(directive: Directive, page: Page, convert: ConvertText) -> str:
    url, caption = directive.argument, convert(directive.body.text, directive.body.place).strip()
    alt = text_of(directive.options.get("alt")) or text_of(page.unlinked(caption)) or "A figure"
    alt = re.sub(r"[\[\]]", "", alt)
    if name := copy_image(url, directive.place, directive.body, page):
        image = f"![{alt}]({name})"
    else:
        image = f"[{alt}](<{url}>)" if url.startswith("http") else ""
    if directive.label:
        caption = numbered_caption("Figure", directive.label, caption, page)
    return markup.paragraphs(image, caption)


def _list_table(text: str) -> list[list[str]]:
    rows = re.split(r"(?m)^[*-] +(?=[-*](?: |$))", dedent(text))[1:]
    return [re.split(r"(?m)^ {0,4}[-*](?: |$)", row)[1:] for row in rows]
