"""Stores each learner's work, and works out their progress and what to do next."""
