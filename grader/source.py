"""Python source as people save it."""

import codecs
import importlib.util


def read_source(data: bytes) -> str:
    """Raises ValueError if the bytes are not text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16").replace("\r\n", "\n")
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        raise ValueError("it is not UTF-8 text; save it as UTF-8") from None
