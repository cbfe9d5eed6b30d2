"""Searches for the smallest change that makes a failing submission pass the public cases.

`program` holds code as a list of lines, and `source` converts that to and from text. Candidates
come from `small_edits`, `statement_edits` and `donors`, which adapts correct programs.
`alignment` drops the parts of a change that are not needed, `search` tries the candidates in the
sandbox, and `describe` words the result without giving it away. `find_repair` is the entry point.
"""
