"""Packages for the browser's Python, kept in the data folder. Without them, cells that import a
package run on the server."""
