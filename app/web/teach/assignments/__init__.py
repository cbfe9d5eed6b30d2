"""The pages for a class's assignments and extensions."""
