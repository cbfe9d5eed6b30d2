"""Explains syntax errors in plain words."""

import re
import sys

# Syntax that the browser's Python accepts, but an older Python on the server may not.
# Each pattern maps to the first version that accepts it, and a hint.
NEWER_SYNTAX = {
    r"""\b[fF][rR]?(["']).*\{[^}]*(\1|\\).*\}""": (
        (3, 12),
        "Inside an f-string's braces, use the other kind of quote, and no backslash.",
    ),
    r"^(type \w+(\[.*\])? *=|(def|class) \w+\[)": (
        (3, 12),
        "Leave out the type statement, or the type parameters in square brackets.",
    ),
    r"^except [\w.]+ *,": ((3, 14), "Put the exceptions in brackets."),
    r"""(^|[ (=])t["']""": ((3, 14), "Use an f-string in place of the t-string."),
}

# Errors recognised from the line of code, because Python's message is vague or varies by version.
BY_LINE = {
    r"^(>>>|In \[\d*\]:)": "This line starts with a prompt, copied along with the code. Remove it.",
    r"^[%!]\s*\w": "Lines that start with % or ! are notebook commands, not Python. Remove it.",
    r"^print\s+[^\s(=]": "print is a function, so what it prints goes in brackets: print(x).",
    r"^(else\s+if|elseif|elsif)\b": "Python spells this elif.",
    r"^else\s+[^\s:#]": "else takes no condition. To test another condition, use elif.",
    r"^[^#'\"]*(&&|\|\|)": "Python writes && as the word and, and || as the word or.",
    r"^[^#'\"]*\w(\+\+|--)\s*;?$": "Python has no ++ or --. Write n += 1 or n -= 1.",
    r"^[^#'\"]*(=>|=<)": "The comparisons are written >= and <=, with the equals sign last.",
    r"^//": "In Python a comment starts with #.",
}

BY_MESSAGE = {
    r"invalid character '[“”‘’„]'": (
        "This is a curly quote, as a word processor types them. "
        "Python needs straight ones: \" or '."
    ),
    r"invalid character '[−–—]'": "This dash only looks like a minus sign. Type - in its place.",
    r"invalid non-printable character": (
        "There is an invisible character in this line, probably pasted from a page or a document. "
        "Delete the space here and type it again."
    ),
    r"invalid character": "Python allows this character only inside a string or a comment.",
    r"inconsistent use of tabs": "The indentation mixes tabs and spaces. Use spaces only.",
    r"expected an indented block": (
        "A line that ends with a colon must be followed by at least one line that is indented "
        "further. If there is nothing to do there yet, write pass."
    ),
    r"unexpected indent": (
        "This line is indented further than the one before it, which does not open a block. "
        "Line it up with the lines around it."
    ),
    r"unindent does not match": (
        "This line's indentation matches none of the blocks above it. "
        "Line it up exactly with the block that it belongs to."
    ),
    r"expected ':'": "A line that opens a block (if, for, while, def, class…) ends with a colon.",
    r"was never closed": "A bracket is opened here and never closed. Add the closing bracket.",
    r"^unmatched": "This closing bracket has no opening one. Remove it, or add the opening one.",
    r"does not match opening": "The brackets do not pair up: ( goes with ), [ with ] and { with }.",
    r"unterminated .*string": (
        "A string starts here and never ends. Close it with the same kind of quote that opens it."
    ),
    r"'==' .*instead of '='": (
        "One = gives a name a value, and the name goes on its left. To compare two values, use ==."
    ),
    r"forgot a comma": "Two values stand side by side. Put a comma or an operator between them.",
    r"invalid decimal literal": (
        "A name cannot start with a digit. To multiply, write the star: 2 * x, not 2x."
    ),
    r"'(return|yield)' outside function": (
        "This only works inside a function. Check that the line is indented under its def."
    ),
    r"outside loop|not properly in loop": (
        "This only works inside a loop. Check that the line is indented under its for or while."
    ),
    r"positional argument follows keyword": "In a call, put the arguments that have names last.",
}

DEFAULT_EXPLANATION = (
    "Python could not read this line. Look for a missing bracket, quote, comma or colon, "
    "here or at the end of the line before."
)


def explain_syntax(message: str, code: str) -> str:
    """Explain how to fix a SyntaxError, given its message and the line that it points to."""
    for pattern, (since, hint) in NEWER_SYNTAX.items():
        if sys.version_info < since and re.search(pattern, code):
            installed, needed = (
                f"{major}.{minor}" for major, minor, *_ in (sys.version_info, since)
            )
            return f"This needs Python {needed}, and the server has {installed}. {hint}"
    for text, table in ((code, BY_LINE), (message, BY_MESSAGE)):
        for pattern, explanation in table.items():
            if re.search(pattern, text):
                return explanation
    return DEFAULT_EXPLANATION
