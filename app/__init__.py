"""Etude's web application, its commands, and the logic that they share."""
