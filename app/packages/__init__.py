"""Installs packages for the browser's Python, in the data folder.

A cell that imports a package which is not installed here runs on the server.
"""
