"""Copies values between processes with their exact types, and without pickle."""
