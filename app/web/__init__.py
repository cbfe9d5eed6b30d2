"""The web server: its pages, its APIs and its middleware."""
