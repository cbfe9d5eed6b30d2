"""Keeps each class's roster, and links users' accounts to its enrolments."""
