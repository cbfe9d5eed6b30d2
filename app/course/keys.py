"""Keys made from content, never from position, so that learners' work outlives an edit."""

import hashlib
import re
import unicodedata


def anchor(heading: str) -> str:
    """The anchor that code hosts give a heading, so that one link works in both places."""
    words = unicodedata.normalize("NFC", heading).strip().lower()
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", words)) or "topic"


def fingerprint(text: str) -> str:
    """Unchanged by spacing and re-wrapping."""
    bare = "".join(unicodedata.normalize("NFC", text).split())
    return hashlib.sha256(bare.encode()).hexdigest()[:10]


def normalise_lesson_key(name: str) -> str:
    """A lesson's key, which authors write as its file has it: `ml/03` is `ml/3`."""
    return re.sub(r"^([^/#]+/)0+(?=\d)", r"\1", name)


class Keys:
    """The keys used in one page."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        key, repeats = wanted, 0
        while key in self.taken:
            repeats += 1
            key = f"{wanted}-{repeats}"
        self.taken.add(key)
        return key
