"""Converts the text between blocks: its links, images, maths, roles and attributes."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import unescape

from app.authoring.importers.lessons.convert.images import copy_image
from app.authoring.importers.lessons.convert.page import Page
from app.authoring.importers.lessons.convert.roles import convert_role
from app.authoring.importers.lessons.model import Block, SourcePlace
from app.authoring.importers.lessons.source.comments import COMMENT
from app.authoring.importers.lessons.source.hiding import HIDING_ATTRIBUTE, STUB
from app.authoring.importers.lessons.source.settings import text_of
from app.authoring.importers.notebook.prose import COLAB_BADGE, REMOTE
from app.course.notebooks.starter import SECRET_MARK

IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
BRACKETED = r"(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+"
ATTRIBUTES = r"\{(?::? ?[#.][A-Za-z]|[a-z-]+=)[^{}\n]*\}"
ADDRESS = r"<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*+"
# Each pattern is handled by the method of InlineConverter that has its name.
PATTERNS = {
    "comment": COMMENT,
    "hidden": rf"<(?P<element>\w+)\s[^<>]*?{HIDING_ATTRIBUTE}[^<>]*>",
    "role": rf"\{{(?P<name>[a-z][\w:+-]*)\}}(?P<marks>`++)(?P<content>{IN_PARAGRAPH}+?)(?P=marks)",
    "code": rf"(?<!`)(?P<ticks>`++)(?P<source>{IN_PARAGRAPH}+?)(?<!`)(?P=ticks)(?!`)",
    "displayed": r"\$\$(?P<formula>.*?)\$\$(?: *(?:\((?P<myst>[\w:.-]+)\)(?= *$)"
    r"|\{#(?P<quarto>[\w:.-]+)\}))?",
    "macros": r"(?:^\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b[^\n$]*\}[ ]*(?:\n|\Z))+",
    "verbatim": r"\\begin\{(?P<environment>[a-zA-Z]+\*?)\}"
    r"(?:(?!\\begin\{(?P=environment)\}).)*?\\end\{(?P=environment)\}"
    r"|\\\\\$|\\[$`\[<{@]|<[a-z]+://[^\s<>]*>",
    # Jupyter allows spaces just inside the dollars. Two prices in a sentence are still not maths.
    "maths": r"\$(?P<tex>(?:[^$`\n\\]|\\[^\n]|\n(?![ \t]*(?:\n|[-*+>#|]|\d+\.)))++)\$(?!\d)",
    "link": rf"(?P<bang>!?)\[(?P<text>{BRACKETED})\]\(\s*(?P<url>{ADDRESS})"
    rf"""(?P<title>\s+(?:"[^"]*"|'[^']*'))?\s*\)(?P<extra>{ATTRIBUTES})?""",
    "definition": r"^(?P<key> {0,3}\[(?!\^)[^\[\]\n]+\]: *)(?P<address>\S+)(?= *(?:$|[\"']))",
    "span": rf"\[(?P<words>{BRACKETED})\](?P<classes>{ATTRIBUTES})",
    "footnote": rf"\^\[(?P<note>{BRACKETED})\]",
    "tag": r"<(?:a|img)\s[^<>]*>",
    "active": r"(?i:<(?P<media>script|style|iframe|video|audio|form|svg)\b"
    r"(?:(?:(?!<(?P=media)\b).)*?</(?P=media)>|[^<>]*>))",
    "reference": r"(?P<bracket>\[)?(?<![\w.])-?@"
    r"(?P<label>(?i:fig|tbl|sec|eq|lst|thm|lem|cor|prp|def|exm|exr)-[\w-]*\w)(?(bracket)\])",
    "template": r"\{\{ *(?P<variable>\w+) *\}\}"
    r"|\{\{< *(?P<shortcode>\w+) *(?P<argument>[^{}]*?) *>\}\}"
    r"|\{%-? *(?:end)?raw *-?%\}",
    "caption": r"^(?:Table)?: (?P<table>[^\n{]*)\{#(?P<id>tbl-[\w-]+)[^{}\n]*\}",
    "attributes": rf"^{ATTRIBUTES} *$",
    "bare_url": r"(?<![^\s])https?://[^\s<>]*[\w/]",
    "colons": r"^ *:::",
}
INLINE = re.compile("|".join(f"(?P<_{x}>{y})" for x, y in PATTERNS.items()), re.S | re.M)
HTML_ATTRIBUTE = re.compile(r"""(?<=\s)(href|src|id|name)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
HIDDEN_CLASS = re.compile(
    rf"\.(?:content-hidden|hidden|d-none|solution)\b|(?:when|unless)-(?:profile|meta)"
    rf"|style=[^=]*{HIDING_ATTRIBUTE}"
)


def convert_inline(text: str, block: Block, page: Page) -> str:
    """Converts text that starts at the block's place."""
    return InlineConverter(text, block, page).convert()


def numbered_equation(tex: str, label: str, page: Page) -> str:
    number = page.number("equation")
    page.add_label(label, f"({number})")
    if re.search(r"\\tag\b|\\begin\{(?:equation|align|gather)\}", tex):
        return tex
    return f"{tex.rstrip()} \\tag{{{number}}}{tex[len(tex.rstrip()) :]}"


def numbered_caption(kind: str, label: str, caption: str, page: Page) -> str:
    name = f"{kind} {page.number(kind)}"
    page.add_label(label, name)
    return f"**{name}.** {caption}".strip()


class InlineConverter:
    def __init__(self, text: str, block: Block, page: Page) -> None:
        self.text = COLAB_BADGE.sub("", text.replace(STUB, ""))
        self.block, self.page = block, page
        self.place: SourcePlace = block.place
        self._position = 0

    def convert(self) -> str:
        if mark := SECRET_MARK.search(self.text):
            place = self.place.below(self.text.count("\n", 0, mark.start()))
            why = f'it may hold solutions: nothing shows where "{mark[0].strip()}" ends; remove it'
            raise self.page.notes.refuse(place, why)
        pieces, counted = [], 0
        while found := INLINE.search(self.text, self._position):
            self.place = self.place.below(self.text.count("\n", counted, found.start()))
            pieces.append(self.text[self._position : found.start()])
            counted, self._position = found.start(), found.end()
            handler: Callable[[re.Match[str]], str] = getattr(self, str(found.lastgroup))
            pieces.append(handler(found))
        return "".join(pieces) + self.text[self._position :]

    def _inner(self, text: str) -> str:
        return convert_inline(text, replace(self.block, place=self.place, kind="html"), self.page)

    def _skip(self, what: str) -> None:
        self.page.notes.skip(self.place, what)

    def _comment(self, _: re.Match[str]) -> str:
        self.page.notes.hide(self.place, "a comment")
        return ""

    def _verbatim(self, found: re.Match[str]) -> str:
        return re.sub(r"\n\s*\n", "\n", found[0])

    def _colons(self, found: re.Match[str]) -> str:
        self._skip("a ::: that closes nothing")
        return found[0].replace(":::", r"\:::")

    def _hidden(self, found: re.Match[str]) -> str:
        """Removes an element that CSS hid. The sanitiser would remove only the attribute."""
        depth, element = 1, found["element"]
        tags = re.compile(rf"<(/?){element}\b[^<>]*>").finditer(self.text, found.end())
        while depth and element not in ("img", "input"):
            if (tag := next(tags, None)) is None:
                why = (
                    f"it may hold solutions: this hidden <{element}> has several blocks; remove it"
                )
                raise self.page.notes.refuse(self.place, why)
            depth, self._position = depth + (-1 if tag[1] else 1), tag.end()
        self.page.notes.hide(self.place, f"a hidden <{element}>")
        return ""

    def _role(self, found: re.Match[str]) -> str:
        return convert_role(
            found["name"], " ".join(found["content"].split()), self.place, self.page
        )

    def _code(self, found: re.Match[str]) -> str:
        if computed := re.match(r"\{python\} +(.*)", found["source"]):
            return convert_role("eval", computed[1], self.place, self.page)
        return found[0]

    def _displayed(self, found: re.Match[str]) -> str:
        tex = re.sub(r"\n\s*\n", "\n", found["formula"])
        if label := found["myst"] or found["quarto"]:
            tex = numbered_equation(tex, label, self.page)
        return f"$${tex}$$"

    def _macros(self, found: re.Match[str]) -> str:
        return f"$$\n{found[0].strip()}\n$$\n"

    def _maths(self, found: re.Match[str]) -> str:
        if re.match(r"\d[\d.,]*\W?\s+[A-Za-z]{2}", found["tex"]) or not found["tex"].strip():
            self._position = found.start() + 1  # A price.
            return "$"
        # A lesson does not read a dollar sign that follows a digit as maths.
        if self.text[: found.start()][-1:].isdigit():
            return rf"\({found['tex'].strip()}\)"
        return f"${found['tex'].strip()}$"

    def _link(self, found: re.Match[str]) -> str:
        url, text = found["url"].strip("<>"), self._inner(found["text"])
        if not found["bang"]:
            if REMOTE.match(url):
                return f"[{text}]({found['url']}{found['title'] or ''})" if text else f"<{url}>"
            return self.page.add_link(self.place, url, text)
        image = self._image(url, text)
        if label := re.search(r"#(fig-[\w-]+)", found["extra"] or ""):
            return f"{image}\n\n{numbered_caption('Figure', label[1], text, self.page)}"
        return image

    def _image(self, url: str, alt: str) -> str:
        if name := copy_image(url, self.place, self.block, self.page):
            return f"![{alt}]({name})"
        # A link inside a link, as a badge would be, is not valid.
        is_link = url.startswith("http") and self.block.kind == "text"
        return f"[{alt or 'Image'}](<{url}>)" if is_link else alt

    def _definition(self, found: re.Match[str]) -> str:
        if REMOTE.match(url := found["address"].strip("<>")):
            return found[0]
        return found["key"] + self.page.add_link(self.place, url, None)

    def _span(self, found: re.Match[str]) -> str:
        if HIDDEN_CLASS.search(found["classes"]):
            self.page.notes.hide(self.place, f"text with {found['classes']}")
            return ""
        self._attributes(found)
        return self._inner(found["words"])

    def _attributes(self, found: re.Match[str]) -> str:
        if found["classes"] is None and HIDDEN_CLASS.search(found[0]):
            why = f"it may hold solutions: {found[0].strip()} would not hide its block; remove both"
            raise self.page.notes.refuse(self.place, why)
        for label in re.findall(r"[{ ]#([\w:.-]+)", found["classes"] or found[0]):
            self.page.add_label(label)
        return ""

    def _footnote(self, found: re.Match[str]) -> str:
        if self.page.source.file.suffix.casefold() not in (".qmd", ".rmd"):
            self._position = found.start() + 1
            return "^"
        label = f"[^inline-{self.page.number('footnote')}]"
        self.page.footnotes.append(f"{label}: {' '.join(self._inner(found['note']).split())}")
        return label

    def _tag(self, found: re.Match[str]) -> str:
        tag = found[0]
        for attribute in HTML_ATTRIBUTE.finditer(found[0]):
            name, value = attribute[1], unescape(attribute[2].strip("\"'"))
            if name == "src":
                if (image := copy_image(value, self.place, self.block, self.page)) is None:
                    return ""
                tag = tag.replace(attribute[0], f'src="{image}"')
            elif name != "href":
                self.page.add_label(value)
            elif not REMOTE.match(value):
                url = self.page.add_link(self.place, value, None)
                tag = tag.replace(attribute[0], f'href="{url}"')
        return tag

    def _active(self, found: re.Match[str]) -> str:
        name = found["media"].lower()
        self._skip(f"<{name}>, which Etude does not show")
        source = re.search(r"""\ssrc=["'](https?://[^\s"'<>]+)""", found[0])
        return f'<a href="{source[1]}">{source[1]}</a>' if source and name != "script" else ""

    def _reference(self, found: re.Match[str]) -> str:
        return self.page.add_link(self.place, found["label"], "")

    def _template(self, found: re.Match[str]) -> str:
        if found["variable"]:
            value = text_of(self.page.source.settings["substitutions"].get(found["variable"]))
            return self._inner(value) if value and "{{" not in value else found[0]
        if found["shortcode"] == "video" and found["argument"].startswith("http"):
            self._skip("a video, which is now a link")
            return f"<{found['argument'].split()[0]}>"
        if found["shortcode"] not in (None, "pagebreak"):
            self._skip(f"the shortcode {found[0][:100]}")
        return ""

    def _caption(self, found: re.Match[str]) -> str:
        return numbered_caption("Table", found["id"], self._inner(found["table"]), self.page)

    def _bare_url(self, found: re.Match[str]) -> str:
        is_balanced = found[0].count("(") == found[0].count(")")
        return f"<{found[0]}>" if self.block.kind == "text" and is_balanced else found[0]
