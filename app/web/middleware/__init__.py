"""Middleware that checks every request and adds headers to every response."""
