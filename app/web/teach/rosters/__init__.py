"""The pages for a class's roster."""
