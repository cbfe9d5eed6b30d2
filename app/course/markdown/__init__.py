"""Parses a course's Markdown and turns it into sanitised HTML."""
