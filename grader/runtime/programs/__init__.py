"""Runs a program on some standard input, and compares what two programs printed."""
