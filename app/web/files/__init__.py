"""Routes that serve files: built assets, browser packages and a course's images and data."""
