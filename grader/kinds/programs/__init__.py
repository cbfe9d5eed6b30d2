"""Exercises graded by what a program prints, from `NAME.in` and `NAME.out` files."""
