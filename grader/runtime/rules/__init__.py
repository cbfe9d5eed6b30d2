"""Applies an exercise's `forbid` and `require` to source code, without running it."""
