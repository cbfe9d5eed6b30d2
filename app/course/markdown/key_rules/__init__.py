"""Derives the keys of headings, quizzes and checklists from a page's Markdown.

Learners' answers, ticks and picks are stored under these keys, so the rules here must never change.
That is why this package has its own parser, renderer and list of allowed HTML, and shares none with
the code that displays a page.
"""

from app.course.markdown.key_rules.page_keys import PageKeys, heading_anchor

__all__ = ["PageKeys", "heading_anchor"]
